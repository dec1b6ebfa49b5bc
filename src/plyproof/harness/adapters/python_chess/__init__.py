"""Engines that search a `chess.Board` of python-chess."""

from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.harness.adapters import PRESET_EFFORT, Adapter
from plyproof.harness.adapters.binding.caller import Caller
from plyproof.harness.adapters.binding.host import uses_operator
from plyproof.harness.adapters.binding.names import merge_roles, split
from plyproof.harness.adapters.binding.rules import SCORES
from plyproof.harness.adapters.binding.solver import BoundSolver, host_of
from plyproof.harness.adapters.python_chess.board import QUIET_MOVES, StandInChessBoard
from plyproof.harness.adapters.python_chess.habits import SearchSource
from plyproof.harness.adapters.python_chess.roles import find_roles, for_either_side
from plyproof.spec.game import MAX, MIN

ROLES = {
    "push": "board.push(), board.push_uci(), board.push_san()",
    "legal": "board.is_legal()",
    "copy": "board.copy()",
    "terminal": "board.is_game_over()",
    "lost": "board.is_checkmate(), board.is_check()",
    "drawn": "board.is_stalemate()",
    "max_to_move": "board.turn",
    "key": "board._transposition_key(), board.board_fen(), board.epd()",
    "hash": "chess.polyglot.zobrist_hash",
    "max": "True",
    "min": "False",
}
# Evaluations lie between the ends, and whatever an engine scores beyond them is a mate.
DOMAIN = {
    "payoffs": (-50, 50),
    "win_draw_loss": True,
    "last_mover_wins": True,
    "max_moves": QUIET_MOVES,
}


class StandInHashedBoard(StandInChessBoard):
    _only_orders = False


def wrap(target: Any, settings: Settings) -> BoundSolver:
    try:
        import chess
    except ImportError:
        raise UsageError("--as python-chess needs the package `chess`") from None

    host = host_of(target, settings.roles)
    given = [name for names in settings.roles.values() for name in split(names)]
    caller = Caller(host, settings.bind, given)
    white = caller.sample(chess.Board(), chess.WHITE, MAX)
    found = find_roles(host, white)
    if white is not None:
        found = for_either_side(
            found, find_roles(host, caller.sample(chess.Board(), chess.BLACK, MIN))
        )
    roles = merge_roles(ROLES, {role: ", ".join(paths) for role, paths in found.items() if paths})
    rules = [*given, *(path for role in found.keys() - {"board", "depth"} for path in found[role])]
    skipped = {path.partition("=")[0].rpartition(".")[2] for path in rules}
    search = [host.function, *host.calls(white, skip=skipped).values()]
    evaluations = {path.rpartition(".")[2] for role in SCORES for path in found.get(role, [])}
    source = SearchSource(search, evaluations)
    # With exclusive or, it may update a key from the pieces that each move displaces.
    board = StandInHashedBoard if uses_operator(search, "^") else StandInChessBoard
    doubt = source.doubt(settings.payoffs[1])
    return BoundSolver(target, settings, roles, board, doubt, source.plays_one_side())


ADAPTER = Adapter(wrap, DOMAIN | PRESET_EFFORT | {"exhaust": 4})
