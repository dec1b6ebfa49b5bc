"""The tic-tac-toe project of CS50's AI course: a module with `minimax(board)` and its rules."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from plyproof.core.cases import StopSolver, Violation
from plyproof.core.replies import quote
from plyproof.core.settings import Settings
from plyproof.core.sources import describe_error
from plyproof.harness.adapters import PRESET_EFFORT, Adapter
from plyproof.harness.adapters.binding.grid import StandInGrid
from plyproof.harness.adapters.binding.host import Host, names_in, uses_operator
from plyproof.harness.adapters.binding.names import merge_roles
from plyproof.harness.adapters.binding.solver import BoundSolver, host_of
from plyproof.harness.isolation.limits import time_limit

ROLES = {
    "solver": "minimax",
    "player": "player",
    "moves": "actions",
    "child": "result",
    "winner": "winner",
    "terminal": "terminal",
    "grid": "3x3",
    "max": "X",
    "min": "O",
    "empty": "EMPTY",
}
DOMAIN = {
    "returns": "move",
    "win_draw_loss": True,
    "last_mover_wins": True,
    "transpositions": "same-ply",
    "max_plies": 9,
    "max_moves": 7,  # as after the first two marks, where opening shortcuts end
}
_FINISHED = ("XOX/XOO/OXX", "XXX/OO_/___", "XX_/OOO/X__")
_PARITY = "it counts cells or moves by twos, which says nothing of the turn in a generated game."


class StandInGridOfSets(StandInGrid):
    def _moves(self) -> Any:
        return set(super()._moves())


def wrap(target: Any, settings: Settings) -> BoundSolver:
    host = host_of(target, merge_roles(ROLES, settings.roles))
    # A depth limit worked out from the empty cells is sound in tic-tac-toe alone. `score` knows
    # to doubt a search that stops short; `payoff` holds it to the whole game.
    roles = ROLES | {"score" if _counts(host) else "payoff": "utility"}
    board = StandInGridOfSets if _sets(host) else StandInGrid
    solver = CourseSolver(target, settings, roles, board, doubt=_PARITY * _takes_parity(host))
    solver.fault = _on_finished_boards(host, settings)
    return solver


class CourseSolver(BoundSolver):
    """It fails every game if it has the `fault`, which no generated game can show."""

    fault: Violation | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.fault:
            self.doubt = ""
            raise StopSolver(*self.fault)
        return super().__call__(*arguments)


def _on_finished_boards(host: Host, settings: Settings) -> Violation | None:
    """The course says that `minimax` returns None on them. These are real, with its own rules."""
    if host.function is not host.names.get("minimax") or "grid" in settings.roles:
        return None
    marks = {
        "X": host.names.get("X", "X"),
        "O": host.names.get("O", "O"),
        "_": host.names.get("EMPTY"),
    }
    for rows in _FINISHED:
        board, is_over = [[marks[cell] for cell in row] for row in rows.split("/")], False
        try:
            with time_limit(settings.timeout):
                is_over = host.names["terminal"](deepcopy(board))
                reply = host.function(board)
            violation = (
                None if reply is None else Violation("illegal-move", f"It returned {quote(reply)}.")
            )
        except (Exception, StopSolver) as error:
            violation = Violation("exception", f"It raised {describe_error(error)}.")
        if is_over and violation:
            asked = f"The course asks for None on a finished board, such as {rows}."
            return violation._replace(detail=f"{asked} {violation.detail}")
    return None


def _search(host: Host) -> list[Any]:
    return [host.function, *host.calls(None, skip=[*ROLES.values(), "utility"]).values()]


def _takes_parity(host: Host) -> bool:
    return _counts(host) and uses_operator(_search(host), "%")


def _counts(host: Host) -> bool:
    return any({"len", "sum", "count"} & set(names_in(function)) for function in _search(host))


def _sets(host: Host) -> bool:
    """Whether `actions` gives a set, as the course asks. Many give a list, and rely on that."""
    with suppress(Exception):
        return isinstance(host.names["actions"](host.names["initial_state"]()), set)
    return False


ADAPTER = Adapter(wrap, DOMAIN | PRESET_EFFORT)
