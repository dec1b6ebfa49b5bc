"""A solver with its rules wired in, as a native solver."""

from collections.abc import Mapping
from math import inf, prod
from statistics import mode
from typing import Any

from msgspec.structs import replace

from plyproof.core.cases import FULL_WINDOW, Answer, StopSolver, Violation, Window, turned
from plyproof.core.errors import UsageError
from plyproof.core.replies import Reply, join_reply, plain_number
from plyproof.core.settings import Returns, Settings
from plyproof.core.text import count
from plyproof.harness.adapters.binding import doubts
from plyproof.harness.adapters.binding.board import StandInBoard
from plyproof.harness.adapters.binding.caller import Caller
from plyproof.harness.adapters.binding.conventions import Convention, best_fit, conventions
from plyproof.harness.adapters.binding.host import Host, replaced
from plyproof.harness.adapters.binding.names import BoundNames, StandInRules, merge_roles, split
from plyproof.harness.adapters.binding.replies import has_own_win_score, native_reply
from plyproof.harness.adapters.binding.rules import SCORES
from plyproof.harness.source.signature import signature_of, turn_values
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX, MIN, Game

_OUTCOMES = {"won_by", "winner", "lost", "drawn"}  # with these, it scores the ends by itself
_FEWEST_COLUMNS = 4  # a solver that asks whether moves are legal has a wired-in number of them
_ONE_MOVE = ExplicitGame({"A": Position(MAX, 0, {0: "B"}), "B": Position(MIN, 0, {})}, "A")


def host_of(target: Any, roles: Mapping[str, str]) -> Host:
    return Host(target, [*split(roles.get("solver", "")), "__call__"])


class BoundSolver:
    """Called as `solve(game, state[, depth][, alpha, beta], table)`.

    The roles in `settings` join the `preset`'s. `board` may add members that no role has. `doubt`
    says why any wrong answer may be no fault. A solver that `may_play_one_side` only is checked for
    the side that suits it, unless it is right for both.
    """

    def __init__(
        self,
        target: Any,
        settings: Settings,
        preset: Mapping[str, str] = {},
        board: type[StandInBoard] = StandInBoard,
        doubt: str = "",
        may_play_one_side: bool = False,
    ) -> None:
        roles = merge_roles(preset, settings.roles)
        host = host_of(target, roles)
        self.doubt, self._standing_doubt, self._settings = "", doubt, settings
        self._names = BoundNames(host, roles, board)
        self._caller = Caller(host, settings.bind, self._names.rules)
        scores = [role for role in SCORES if roles.get(role)]
        all_draws = settings.distance != "none" or settings.payoffs == (-1, 1)  # before the end
        self._lacks_evaluation = not (scores or all_draws)
        instance = self._sample_instance()
        self._names.follow_calls(instance)
        self._callers = host.callers(instance)
        has_variable = bool(self._names.variables("depth", instance))
        candidates = conventions(self._caller.meanings, has_variable, scores, settings)
        self._forms: list[Returns] = []
        self.defaults, self._convention, errors = _domain_of(roles, settings), candidates[0], 0
        if len(candidates) > 1 or may_play_one_side or not settings.returns:
            errors, self._convention = best_fit(candidates, self._probe, settings)
        if errors and may_play_one_side and settings.starts == "either":
            sides = (replace(settings, starts=side) for side in ("max", "min"))
            fits = {side.starts: best_fit(candidates, self._probe, side) for side in sides}
            self.defaults["starts"] = min(fits, key=lambda side: fits[side][0])
            self._convention = fits[self.defaults["starts"]][1]
        self.defaults |= {"view": "mover"} if self._convention.for_mover else {}
        self.defaults |= {"returns": mode(self._forms)} if self._forms else {}
        given = set(self._convention.arguments.values())
        self._takes = ["game", "state", *["depth"] * ("depth" in given)]
        self._takes += ["alpha", "beta"] * ({"alpha", "beta"} <= given)
        self.__signature__ = signature_of([*self._takes, "table"])

    def __call__(self, *arguments: Any) -> Any:
        given = dict(zip((*self._takes, "table"), arguments, strict=True))
        window = given.pop("alpha", -inf), given.pop("beta", inf)
        return join_reply(self._search(self._convention, window=window, **given))

    def _sample_instance(self) -> object:
        board = self._names.board_type._open(_ONE_MOVE, _ONE_MOVE.start, 1)
        if not self._settings.returns and isinstance(board._spell(0), int):
            raise UsageError("its moves are numbers, as its values are: say which with --returns")
        return self._caller.sample(board, board._players[MAX], MAX)

    def _probe(
        self, convention: Convention, game: Game[Any, Any], state: Any, depth: int | None
    ) -> Answer:
        value, move, form = self._search(convention, game, state, {}, depth)
        self._forms += [form] if form else []
        if self._stopped_short:
            return Answer(violation=Violation("wrong-value", self.doubt))
        value, view = plain_number(value), self._settings.viewer(game.to_move(state))
        return Answer(value and value * view, move, form=form)

    def _search(
        self,
        convention: Convention,
        game: Game[Any, Any],
        state: Any,
        table: dict[Any, Any],
        depth: int | None = None,
        window: Window = FULL_WINDOW,
    ) -> Reply:
        board = self._names.board_type._open(game, state, depth)
        start, side = board.__copy__(), board._side
        sign = convention.sign(side)
        alpha, beta = self._on_its_own_scale(window, sign)
        values = self._names.functions(board) | {
            "state": board,
            "game": StandInRules(self._names, board.__copy__()),
            "depth": depth and depth - convention.extra_plies,
            "alpha": alpha,
            "beta": beta,
            "table": self._kept(table).setdefault("table", {}),
            "player": board._players[side],
            **turn_values(side),
        }
        self.doubt = ""
        try:
            reply = self._call(convention, values, self._kept(table))
        except Exception as error:
            board._search.doubt = board._search.doubt or doubts.about_error(
                error, board._search, self._callers
            )
            raise
        finally:
            self.doubt = board._search.doubt or self._standing_doubt
        self._stopped_short = depth is None and bool(
            board._search.evaluated - board._search.expanded
        )
        self.doubt = self.doubt or doubts.about_scores(board._search, depth, self._lacks_evaluation)
        if reply is None and len(board._line) == 2:  # it answers by making the move
            reply = board
        elif board != start:
            left = count(len(board._line) - 1, "move")
            raise StopSolver("board-changed", f"It left {left} on the board: an undo is missing.")
        return native_reply(reply, start, sign, self._settings)

    def _call(self, convention: Convention, values: dict[str, Any], kept: dict[Any, Any]) -> Any:
        if "instance" not in kept:
            kept["instance"] = self._caller.construct(convention.arguments, values)
        depth = values["depth"] if convention.sets_depth_variable else None
        with replaced(self._names.changes(kept["instance"], values["state"], depth)):
            return self._caller.call(kept["instance"], convention.arguments, values)

    def _kept(self, table: dict[Any, Any]) -> dict[Any, Any]:
        return {} if self._settings.keep == "nothing" else table

    def _on_its_own_scale(self, window: Window, sign: int) -> Window:
        alpha, beta = turned(window, sign)
        if not has_own_win_score(self._settings):
            return alpha, beta
        # A bound beyond a win must be beyond the solver's own score for one too.
        low, high = self._settings.payoffs
        return (alpha if low <= alpha < high else -inf), (beta if low < beta <= high else inf)


def _domain_of(roles: Mapping[str, str], settings: Settings) -> dict[str, Any]:
    """What the roles themselves say of the games that the solver can meet."""
    domain: dict[str, Any] = {}
    if roles.keys() & _OUTCOMES and not settings.three_outcomes:
        domain |= {"win_draw_loss": True, "last_mover_wins": True}
    if "legal" in roles and settings.max_moves == Settings().max_moves:
        domain["max_moves"] = _FEWEST_COLUMNS
    if "grid" in roles:
        cells = prod(map(int, roles["grid"].split("x")))
        domain["max_moves"] = min(settings.max_moves, max(cells - 2, 2))
        domain["max_plies"] = min(settings.max_plies, cells)
    return domain
