"""Turns what a bound solver returns into the moves and the values of the `Game`."""

from collections.abc import Collection
from typing import Any, Self

from plyproof.core.errors import UsageError
from plyproof.core.replies import Reply, form_of, is_number, is_pair, quote, split_reply
from plyproof.core.settings import Settings
from plyproof.harness.adapters.binding.board import StandInBoard
from plyproof.spec.contracts import clamp


class _OwnWinScore(float):
    """Is judged as the payoff of a win or a loss, and shown as the solver gave it."""

    _given: float

    def __new__(cls, payoff: float, given: float) -> Self:
        score = super().__new__(cls, payoff)
        score._given = given
        return score

    def __repr__(self) -> str:
        return repr(self._given)


def has_own_win_score(settings: Settings) -> bool:
    """Whether any score beyond the payoffs counts as a win, or as a loss."""
    return settings.win_draw_loss and settings.distance == "none" and sum(settings.payoffs) == 0


def native_reply(reply: Any, board: StandInBoard, sign: int, settings: Settings) -> Reply:
    """`board` is at the start. `sign` turns the solver's values into the declared view."""
    form = settings.returns
    if not form and reply is not None:
        is_square = is_pair(reply) and _is_move(reply, board)
        form = "move" if is_square else form_of(reply, may_be_move=lambda _: True) or "move"
    if form == "move" and reply is not None and not _is_move(reply, board):
        reply = _move_within(reply, board)
    value, move, form = split_reply(reply, form)
    if is_number(value):
        value = sign * value
        if has_own_win_score(settings):
            within = clamp(value, *settings.payoffs)
            is_beyond = type(value) in (int, float) and within != value
            value = _OwnWinScore(within, value) if is_beyond else within
    return Reply(value, _game_move(move, board), form)


def _move_within(reply: Any, board: StandInBoard) -> Any:
    """The move in a record or a longer tuple. What comes with it is not judged."""
    fields = getattr(reply, "__dict__", reply)
    parts = fields.values() if isinstance(fields, dict) else fields
    if not isinstance(parts, Collection):
        return reply
    moves = [part for part in parts if not is_number(part) and board._index(part) is not None]
    if not moves and (None not in parts or isinstance(board._spell(0), int)):
        raise UsageError(
            f"it returned {quote(reply)}, and which part is the move is unclear. Give --returns, "
            "or check a short function that calls it and returns a value, a move, or both."
        )
    return moves[0] if moves else None


def _is_move(thing: Any, board: StandInBoard) -> bool:
    """Whether it looks like one, be it legal or not."""
    kind = type(board._spell(0))
    if kind is tuple and is_pair(thing):
        return all(isinstance(part, int) for part in thing)
    return isinstance(thing, StandInBoard | str | kind)


def _game_move(move: Any, board: StandInBoard) -> Any:
    """A move may also come as the board that it leads to, or as the head of a line of play."""
    game, [state] = board._search.game, board._line
    moves = game.moves(state)
    if isinstance(move, StandInBoard):
        leading = (m for m in moves if game.play(state, m) == move._line[-1])
        return next(leading, "<a board that no move leads to>")
    if isinstance(move, list) and (not move or not is_number(move[0])):
        move = move[0] if move else None
    index = board._index(move, len(moves))
    if index is not None and index < len(moves):
        return moves[index]
    return None if move is None else f"<{quote(move)}>"
