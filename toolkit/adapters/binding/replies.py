"""Turns what a bound solver returns into the moves and the values of the `Game`."""

from typing import Any

from plyproof.adapters.binding.board import StandInBoard
from plyproof.core.settings import Returns, Settings
from plyproof.errors import UsageError
from plyproof.running.replies import Reply, is_number, quote, split_reply
from plyproof.spec.contracts import clamp


def has_own_win_score(settings: Settings) -> bool:
    """Whether any score beyond the payoffs counts as a win, or as a loss."""
    return settings.win_draw_loss and settings.distance == "none" and sum(settings.payoffs) == 0


def read_reply(reply: Any, board: StandInBoard, sign: int, settings: Settings) -> Reply:
    """`board` is at the start. `sign` turns the solver's values into the declared view."""
    if settings.returns == "move" and _is_pair(reply) and not _is_move(reply, board):
        reply = split_reply(reply, _form(reply, board)).move  # the value beside it is not judged
    value, move, form = split_reply(reply, settings.returns or _form(reply, board))
    if is_number(value):
        value = sign * value
        if has_own_win_score(settings):
            value = clamp(value, *settings.payoffs)
    return Reply(value, _game_move(move, board), form)


def _form(reply: Any, board: StandInBoard) -> Returns | None:
    if reply is None:
        return None
    if is_number(reply):
        return "value"
    if _is_move(reply, board):
        return "move"
    if _is_pair(reply):
        return "value,move" if is_number(reply[0]) or reply[1] is None else "move,value"
    raise UsageError(
        f"it returned {quote(reply)}, but a solver returns a value, a move, or both. Check a "
        "short function that calls it and returns those."
    )


def _is_pair(thing: Any) -> bool:
    return isinstance(thing, tuple | list) and len(thing) == 2


def _is_move(thing: Any, board: StandInBoard) -> bool:
    """Whether it looks like one, be it legal or not."""
    kind = type(board._spell(0))
    if kind is tuple and _is_pair(thing):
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
