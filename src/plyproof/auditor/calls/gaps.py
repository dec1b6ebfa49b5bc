"""Says what an unjustified return lacks. Numbers are from the view in which they were logged."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from plyproof.auditor.calls.bounds import (
    EarlierCall,
    KnownBounds,
    LoggedCall,
    has_extra_moves,
    lacks_high,
)
from plyproof.core.cases import turned
from plyproof.core.text import count, number, printable


class Gap(NamedTuple):
    reason: str
    child: LoggedCall | None = None  # a call below it that shows less than it was taken to show
    earlier: EarlierCall | None = None  # the search that it leaned on


def gap_in(known: KnownBounds, where: Callable[[int], str]) -> Gap:
    """Explains the innermost call, once it is judged. `where` words the place of a call's line."""
    call = known.calls[-1]
    if has_extra_moves(call):
        return Gap(
            f"It has {count(call.moves or 0, 'move')}, but its calls had {len(call.children)} "
            "keys. If one move gave two keys, make and unmake or the hash is broken. A null move "
            'needs "null": true.'
        )
    searches = list(call.earlier_searches())
    alike = [search for search in searches if known.at_ply(search.value, call.ply) == call.value]
    if searches and not call.children:
        return _leaning(known, max(alike or searches, key=lambda search: search.line), where)
    if not call.children:
        return Gap("It searched no move, is not a leaf, and follows no search of this position.")
    if child := call.shallow or _overrated(call):
        return Gap(_shortfall(call, child, where), child)
    if lacks_high(call) and call.moves and len(call.children) < call.moves:
        tried = f"{len(call.children)} of its {count(call.moves, 'move')}"
        return Gap(f"It made calls for only {tried}, and its result is no cutoff.")
    if alike:
        return _leaning(known, alike[0], where)
    return Gap(f"The calls below it show {bounds_in_words(call.low, call.high, call.sign)}.")


def claim_in_words(call: LoggedCall) -> str:
    """What a return says of its position, under its window."""
    low = min(call.value, call.beta) if call.value > call.alpha else -inf
    high = max(call.value, call.alpha) if call.value < call.beta else inf
    return bounds_in_words(low, high, call.sign)


def bounds_in_words(low: float, high: float, sign: int) -> str:
    low, high = turned((min(low, high), max(low, high)), sign)
    if low == high:
        return f"a value of exactly {number(low)}"
    if high == inf:
        return "no bound" if low == -inf else f"a value of at least {number(low)}"
    if low == -inf:
        return f"a value of at most {number(high)}"
    return f"a value from {number(low)} to {number(high)}"


def limits_in_words(search: LoggedCall | EarlierCall, sign: int) -> str:
    """`depth 3 and the window (0, 5)`."""
    alpha, beta = turned((search.alpha, search.beta), sign)
    window = f"the window ({number(alpha)}, {number(beta)})"
    if (alpha, beta) == (-inf, inf):
        window = "the full window"
    return window if search.depth == inf else f"depth {number(search.depth)} and {window}"


def _leaning(known: KnownBounds, search: EarlierCall, where: Callable[[int], str]) -> Gap:
    call = known.calls[-1]
    low, high = (known.at_ply(bound, call.ply) for bound in (search.low, search.high))
    shallow = search.depth < call.depth
    shows = "is too shallow" if shallow else f"shows {bounds_in_words(low, high, call.sign)}"
    value = call.sign * known.at_ply(search.value, call.ply)
    return Gap(
        f"It leaned on an {'inner' if search.line > call.line else 'earlier'} search of this "
        f"position{where(search.line)}, which had {limits_in_words(search, call.sign)} and "
        f"returned {number(value)}. That search {shows}.",
        earlier=search,
    )


def _overrated(call: LoggedCall) -> LoggedCall | None:
    """The child to blame, if the return would follow were every child's result exact."""

    def worth(child: LoggedCall) -> float:
        return child.value if child.side == call.side else -child.value

    best = max(call.children.values(), key=worth)
    if max(call.alpha, min(call.beta, worth(best))) != max(call.alpha, min(call.beta, call.value)):
        return None
    if not lacks_high(call):
        return best
    if len(call.children) < (call.moves or 0):
        return None
    return max(call.children.values(), key=lambda child: child.ceiling)


def _shortfall(call: LoggedCall, child: LoggedCall, where: Callable[[int], str]) -> str:
    start = f"Its call for {printable(child.entry.enter, 80)}{where(child.line)}"
    start += f" had {limits_in_words(child, child.sign)}"
    if child.depth < call.depth - 1:
        return f"{start}, which is too shallow."
    if child.alpha >= child.beta:
        return f"{start}, which is empty, so that its result says nothing."
    shown = bounds_in_words(child.low, child.high, child.sign)
    return f"{start} and returned {number(child.sign * child.value)}, which shows {shown}."
