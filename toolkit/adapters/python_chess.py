"""Engines that search a `chess.Board` of python-chess."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any

from plyproof.adapters import Adapter
from plyproof.adapters.binding.board import StandInBoard
from plyproof.adapters.binding.caller import Caller, parameters_of
from plyproof.adapters.binding.host import Host, code_of, names_in, replaced
from plyproof.adapters.binding.rules import winner
from plyproof.adapters.binding.solver import BoundSolver, host_of
from plyproof.core.settings import Settings
from plyproof.spec.game import MAX

ROLES = {
    "push": "board.push(), board.push_uci(), board.push_san()",
    "legal": "board.is_legal()",
    "copy": "board.copy()",
    "terminal": "board.is_game_over()",
    "lost": "board.is_checkmate(), board.is_check()",
    "drawn": "board.is_stalemate()",
    "max_to_move": "board.turn",
    "key": "board._transposition_key(), board.board_fen(), board.epd()",
    "hash": "chess.polyglot.zobrist_hash, polyglot.zobrist_hash, zobrist_hash",
    "depth": "DEPTH, MAX_DEPTH, SEARCH_DEPTH, MAXDEPTH, self.depth, self.max_depth",
    "max": "True",
    "min": "False",
}
# Evaluations lie between the ends, and whatever an engine scores beyond them is a mate.
DOMAIN = {"payoffs": (-50, 50), "win_draw_loss": True, "last_mover_wins": True, "max_moves": 20}

_MIDDLE_GAME = 30  # a move number at which no opening book is open
_CHANGES = ("set_", "remove_", "clear", "reset", "apply_", "push_", "transform", "mirror", "root")
# The sign of an evaluation with White ahead: by turn, then by the colour that it is asked about.
_VIEWS = {
    (1, 1, 1, 1): "score",
    (-1, -1, -1, -1): "min_score",
    (1, 1, -1, -1): "mover_score",
    (1, -1, 1, -1): "score_for",
}


@cache
def _quiet(white: bool) -> Any:
    """A real position with no capture and no check, for whatever orders moves by the pieces."""
    import chess

    board = chess.Board()
    board.turn, board.fullmove_number = white, _MIDDLE_GAME
    return board


@cache
def _chess_moves(white: bool) -> list[Any]:
    import chess

    legal = list(_quiet(white).legal_moves)
    others = (chess.Move(*squares) for squares in product(chess.SQUARES, repeat=2))
    return legal + [move for move in others if move and move not in legal]


class LegalMoves(list[Any]):
    def count(self) -> int:  # type: ignore[override]
        return len(self)


class StandInChessBoard(StandInBoard):
    move_stack: tuple[Any, ...] = ()

    def _spell(self, index: int) -> Any:
        return _chess_moves(self._side == MAX)[index]

    def _index(self, move: Any, moves: int = 0) -> int | None:
        if isinstance(move, str):
            with suppress(ValueError):
                move = _quiet(self._side == MAX).parse_san(move)
        index = super()._index(move, moves)
        is_others = index is None and move in _chess_moves(self._side != MAX)[:20]
        return len(_chess_moves(True)) if is_others else index

    def _push(self, move: Any) -> None:
        index = self._index(move, len(self._moves()))
        spelled = move if index is None or not isinstance(move, str) else self._spell(index)
        super()._push(spelled)
        self.move_stack += (spelled,)

    def pop(self) -> Any:
        self._pop()
        move, self.move_stack = self.peek(), self.move_stack[:-1]
        return move

    def peek(self) -> Any:
        return self.move_stack[-1]

    def ply(self) -> int:
        return 2 * (_MIDDLE_GAME - 1) + len(self._line) - 1

    def fen(self, **_: object) -> str:
        return f"{self!r} {'w' if self._side == MAX else 'b'} - - 0 {_MIDDLE_GAME}"

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self._moves())

    pseudo_legal_moves = legal_moves

    def generate_legal_moves(self) -> Iterator[Any]:
        return iter(self._moves())

    def outcome(self, **_: object) -> Any:
        from chess import Outcome, Termination

        if (side := winner(self)) is not None:
            return Outcome(Termination.CHECKMATE, side == MAX)
        return Outcome(Termination.STALEMATE, None) if self._over else None

    def result(self, **_: object) -> str:
        return str(self.outcome().result()) if self._over else "*"

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", *_CHANGES)) or not hasattr(_quiet(True), name):
            return super().__getattr__(name)
        return getattr(_quiet(self._side == MAX), name)


def wrap(target: Any, settings: Settings) -> BoundSolver:
    import chess

    host = host_of(target, settings.roles)
    instance = Caller(host, settings.bind).sample(chess.Board(), chess.WHITE)
    reached = host.calls(instance)
    boards = [path for path, thing in reached.items() if isinstance(thing, chess.Board)]
    found = {"board": boards}
    for path, function in reached.items():
        used = _names_below(host, function, path) if code_of(function) else {"push"}
        if not any(name.startswith(("push", "input")) for name in used):
            places = [place for board in boards for place in host.places(board, instance)]
            if role := _VIEWS.get(_signs(function, places)):
                found.setdefault(role, []).append(path)
                if used & {"is_checkmate", "outcome", "result"}:
                    found.setdefault("mate", []).append(path)
    roles: Mapping[str, str] = ROLES | {role: ", ".join(found[role]) for role in found}
    return BoundSolver(target, settings, roles, StandInChessBoard)


def _names_below(host: Host, function: Any, path: str) -> set[str]:
    below = host.calls(getattr(function, "__self__", None), function, path.rpartition(".")[0])
    return {name for each in (function, *below.values()) for name in names_in(each)}


def _signs(function: Any, variables: list[tuple[object, str]]) -> tuple[int, ...]:
    """How a function tells White a queen up from Black a queen up. Only an evaluation does."""
    import chess

    def score(without: int, turn: bool, colour: bool) -> Any:
        board = chess.Board()
        board.turn = turn
        board.remove_piece_at(without)
        required = [p for p in parameters_of(function).values() if p.default is p.empty]
        arguments = [board, *[colour] * len(required)][: len(required)]
        if required and variables and "colo" in required[0].name:
            arguments[0] = colour
        with replaced((*variable, board) for variable in variables):
            return function(*arguments)

    try:
        leads = [
            score(chess.D8, turn, colour) - score(chess.D1, turn, colour)
            for turn, colour in product(chess.COLORS, repeat=2)
        ]
        return tuple(int(lead > 0) - int(lead < 0) for lead in leads)
    except Exception:
        return ()


ADAPTER = Adapter(wrap, DOMAIN)
