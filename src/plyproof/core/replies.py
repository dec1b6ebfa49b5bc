"""Takes apart whatever a solver returned."""

import numbers
import re
import reprlib
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeGuard

from plyproof.core.settings import Returns
from plyproof.core.text import printable
from plyproof.spec.explicit import Move
from plyproof.spec.game import Payoff

_VARYING = re.compile(r" at 0x[0-9a-f]+|#\d+\b")  # addresses and tags differ from run to run
_FIELDS = (("value", "score", "best_value", "best_score"), ("move", "action", "best_move"))


class Reply(NamedTuple):
    """`form` is None for a reply that has none of the known forms."""

    value: Any = None
    move: Any = None
    form: Returns | None = None


def split_reply(reply: Any, returns: Returns | None) -> Reply:
    """Reads a reply in the given form, or else in the form that its types suggest."""
    if (record := _value_and_move(reply)) is not None:
        pair_or_part = join_reply(Reply(*record, returns or "value,move"))
        return split_reply(pair_or_part, returns or "value,move")
    form = returns or form_of(reply, _is_native_move)
    if form in ("value", "wins"):
        return Reply(_counted(reply), None, form)
    if form == "move":
        return Reply(None, reply, form)
    if form and is_pair(reply):
        value, move = reversed(reply) if form == "move,value" else reply
        return Reply(_counted(value), move, form)
    return Reply(reply if is_number(reply) else None)


def form_of(reply: object, may_be_move: Callable[[object], bool]) -> Returns | None:
    """The form that a reply's types suggest. Of two numbers, the first is the value."""
    if is_truth(reply):
        return "wins"
    if is_number(reply):
        return "value"
    if not is_pair(reply):
        return "move" if reply is not None and may_be_move(reply) else None
    first, second = reply
    if is_truth(first) and (is_number(second) or may_be_move(second)):
        return "wins,move"
    if is_number(first) and (is_number(second) or may_be_move(second)):
        return "value,move"
    return "move,value" if is_number(second) and may_be_move(first) else None


def join_reply(reply: Reply) -> Any:
    """What `split_reply` would take apart into this."""
    value, move, form = reply
    pairs = {"value,move": (value, move), "wins,move": (value, move), "move,value": (move, value)}
    return move if form == "move" else pairs.get(form or "value", value)


def is_number(thing: object) -> bool:
    return isinstance(thing, int | float | numbers.Real | Decimal)


def is_truth(thing: object) -> bool:
    """Python's `bool`, or NumPy's."""
    return type(thing).__name__ in ("bool", "bool_")


def is_blank(reply: object) -> bool:
    parts = _value_and_move(reply) or reply
    return all(part is None for part in (parts if is_pair(parts) else [parts]))


def is_pair(thing: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(thing, tuple | list) and len(thing) == 2


def is_strategy(thing: object) -> bool:
    return callable(thing) or isinstance(thing, Mapping)


def chooser(strategy: Any) -> Callable[[Any], Any]:
    """A strategy gives the move for a state, be it a function or a mapping."""
    return strategy.get if isinstance(strategy, Mapping) else strategy


def plain_number(thing: Any) -> Payoff | None:
    """An int, a float or a Fraction, whatever library's type it came as."""
    if isinstance(thing, int | numbers.Integral):
        return int(thing)
    if isinstance(thing, Fraction):
        return thing  # type: ignore[return-value]
    return float(thing) if is_number(thing) else None


def score_in(result: object) -> float | None:
    """A number, or the first number in a tuple or a list."""
    items = result if isinstance(result, tuple | list) else [result]
    scores = (plain_number(item) for item in items if not isinstance(item, bool))
    return next((number for number in scores if number is not None), None)


def plain_move(thing: Any) -> Move | None:
    """A move of an explicit game, or text that matches none."""
    if thing is None:
        return None
    if isinstance(thing, numbers.Integral):
        return int(thing)
    return str(thing) if isinstance(thing, str) else f"<{quote(thing)}>"


def quote(reply: object) -> str:
    if type(reply) is int and abs(reply) < 10**15:  # the usual case, and much quicker
        return str(reply)
    reply = _value_and_move(reply) or reply
    return "a strategy" if is_strategy(reply) else steady(printable(reprlib.repr(reply)))


def steady(text: str) -> str:
    """The text without the parts that would make two runs' reports differ."""
    return _VARYING.sub("", text)


def _value_and_move(reply: Any) -> tuple[Any, Any] | None:
    """The fields of a dict, or of an object, that are named as a value and as a move."""
    if reply is None or is_number(reply) or type(reply) in (str, list) or callable(reply):
        return None
    if isinstance(reply, tuple) and (len(reply) == 2 or type(reply) is tuple):
        return None
    fields = reply if isinstance(reply, Mapping) else dict.fromkeys(dir(reply))
    value, move = ([name for name in names if name in fields] for names in _FIELDS)
    if len(value) != 1 or len(move) != 1:
        return None
    read = reply.get if isinstance(reply, Mapping) else partial(getattr, reply)
    return read(value[0]), read(move[0])


def _counted(value: Any) -> Any:
    return int(value) if is_truth(value) else value


def _is_native_move(thing: object) -> bool:
    return thing is None or isinstance(thing, str) or is_strategy(thing)
