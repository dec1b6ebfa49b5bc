"""The contents of a list: items by index, which never change.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import (
    answer,
    answered,
    arbitrary,
    assume,
    extreme,
    ghost,
    integer,
    is_a,
    need,
    needed,
    note,
    refuse,
)
from plyproof.proofs.library.storing import clone, context, recall, remember
from plyproof.proofs.symbols.stock import MISSING


class Contents:
    _sorted_at: Any = None  # the site of the sort that made it
    _grows = False  # it has `_plus`

    def _size(self) -> Any:
        refuse("the length of a list that has had a move taken out")

    def _at(self, index: int) -> Any:
        refuse("an index into a list that has had a move taken out")

    def _walk(self, cursor: int) -> Iterator[Any]:
        cursor = integer(cursor)  # a symbol from the start, so that the first lap is like the rest
        while cursor < self._size():
            yield self._at(cursor)
            cursor += 1

    def _any(self) -> Any:
        assume(0 <= (index := arbitrary("int")) < self._size())
        return self._at(index)

    def _has(self, wanted: Any) -> bool:
        for item in self._walk(0):  # noqa: SIM110 (any() is itself a model)
            if item == wanted:
                return True
        return False

    def _shuffled(self) -> "Contents":
        return Permuted(self)

    def _after(self, front: "Contents") -> Any:
        """The two joined, where more is known of that than of its parts."""
        return None

    def _owner(self) -> Any:
        """The state, if these are all of its moves, once each."""
        return None

    def _holds_only_moves(self) -> Any:
        return self._owner() is not None or is_empty(self)


class SomeMoves(Contents):
    """Any moves, of any states, such as those that a search keeps for ordering."""

    _grows = True

    def __init__(self, length: int) -> None:
        self._length = integer(length)

    def _size(self) -> Any:
        return self._length

    def _at(self, index: int) -> Any:
        return arbitrary("move")

    def _has(self, wanted: Any) -> Any:
        if wanted is None:
            return False
        if not is_a(wanted, "move"):
            refuse("a search for anything but a move among some moves")
        if (known := answered(self, wanted)) is not MISSING:
            return known
        return answer(self._length > 0 and arbitrary("bool"), self, wanted)

    def _holds_only_moves(self) -> bool:
        return True

    def _plus(self, item: Any) -> "SomeMoves":
        if not is_a(item, "move"):
            refuse("a list in a table that grows by anything but moves")
        return SomeMoves(self._length + 1)


class Growing(Contents):
    """Stands in while `extend` draws its items. Nothing may be read of it."""

    def _size(self) -> Any:
        refuse("a list while it is being extended")

    def _at(self, index: int) -> Any:
        self._size()


class Display(Contents):
    """Items that were written out one by one."""

    def __init__(self, items: tuple[Any, ...]) -> None:
        self._tuple = items

    def _size(self) -> int:
        return len(self._tuple)

    def _at(self, index: int) -> Any:
        assume(len(self._tuple) > 0)  # whoever asks has checked the index
        return self._tuple[0] if index == 0 else Display(self._tuple[1:])._at(index - 1)

    def _walk(self, cursor: int) -> Iterator[Any]:
        return walk_tuple(self._tuple[cursor:])

    def _holds_only_moves(self) -> Any:
        items = self._tuple
        return not items or (is_a(items[0], "move") and Display(items[1:])._holds_only_moves())


class Moves(Contents):
    def __init__(self, state: Any) -> None:
        self._state = state

    def _size(self) -> Any:
        return ghost("count", self._state)

    def _at(self, index: int) -> Any:
        return ghost("move_at", self._state, index)

    def _has(self, wanted: Any) -> Any:
        if wanted is None:
            return False
        return ghost("legal", self._state, wanted) if is_a(wanted, "move") else arbitrary("bool")

    def _owner(self) -> Any:
        return self._state

    def _index_of(self, move: Any) -> Any:
        return ghost("index_of", self._state, move)


class Permuted(Contents):
    """The same items in any order."""

    def __init__(self, run: Any) -> None:
        self._run = run._run if is_a(run, Permuted) else run
        self._order = arbitrary("order")
        assume(ghost("size", self._order) == self._run._size())

    def _over(self, run: Contents) -> Any:
        """The same order, of as many other items."""
        other = clone(self)
        other._run = run
        return other

    def _size(self) -> Any:
        return self._run._size()

    def _at(self, index: int) -> Any:
        return self._run._at(ghost("pick", self._order, index))

    def _has(self, wanted: Any) -> Any:
        return self._run._has(wanted)

    def _owner(self) -> Any:
        return self._run._owner()

    def _index_of(self, move: Any) -> Any:
        return ghost("place", self._order, self._run._index_of(move))


class Tail(Contents):
    def __init__(self, run: Any, start: int) -> None:
        self._run: Contents = run._run if is_a(run, Tail) else run
        self._start: int = run._start + start if is_a(run, Tail) else integer(start)

    def _size(self) -> Any:
        return extreme(self._run._size() - self._start, 0, True)

    def _at(self, index: int) -> Any:
        return self._run._at(index + self._start)

    def _walk(self, cursor: int) -> Iterator[Any]:
        return self._run._walk(cursor + self._start)


class Front(Contents):
    """What is left when items are taken from the end."""

    def __init__(self, run: Any, end: int) -> None:
        self._run: Contents = run._run if is_a(run, Front) else run
        self._end = integer(end)

    def _size(self) -> Any:
        return self._end

    def _at(self, index: int) -> Any:
        return self._run._at(index)


class Column(Contents):
    """One part of each item."""

    def __init__(self, run: Contents, part: int) -> None:
        self._run, self._part = run, part

    def _size(self) -> Any:
        return self._run._size()

    def _at(self, index: int) -> Any:
        return self._run._at(index)[self._part]


class Joined(Contents):
    def __init__(self, front: Contents, back: Contents) -> None:
        self._front, self._back = front, back

    def _size(self) -> Any:
        return self._front._size() + self._back._size()

    def _at(self, index: int) -> Any:
        split = self._front._size()
        return self._front._at(index) if index < split else self._back._at(index - split)


class Line(Contents):
    """A line of play, which could grow without end. Only its first item is kept."""

    def __init__(self, first: Any, only_moves: bool) -> None:
        self._first, self._only_moves = first, only_moves

    def _holds_only_moves(self) -> bool:
        return self._only_moves

    def _size(self) -> Any:
        size = arbitrary("int")
        assume(size > 0)
        return size

    def _at(self, index: int) -> Any:
        if index == 0:
            return self._first
        if not self._only_moves:
            refuse("a later item of a line of play")
        return arbitrary("move")


class Without(Contents):
    """A state's moves, less one if it is among them."""

    def __init__(self, run: Contents, move: Any) -> None:
        self._run, self._move = run, move

    def _walk(self, cursor: int) -> Iterator[Any]:
        if cursor:
            refuse("a slice of a list that has had a move taken out")
        return (move for move in self._run._walk(0) if move != self._move)

    def _any(self) -> Any:
        return self._run._any()

    def _shuffled(self) -> Contents:
        return Without(Permuted(self._run), self._move)


class Buried(Contents):
    """The bottom of a stack: what was there before the running call. Nothing may be read of it."""

    _grows = True

    def _size(self) -> Any:
        refuse("a stack for anything but append(), pop() and [-1] of what the same call put there")

    def _at(self, index: int) -> Any:
        self._size()

    def _plus(self, item: Any) -> "Stacked":
        return Stacked(item, self)


class Bottom(Buried):
    """Of a stack of frames, where it is empty."""

    def _size(self) -> int:
        return 0


class Callers(Buried):
    """Of a stack of frames: all those under the running one."""


class Stacked(Buried):
    def __init__(self, top: Any, below: Buried) -> None:
        self._top, self._below = top, below


class Built(Contents):
    """Appended items. Each is some item that was appended here, at its index and in its context."""

    _grows = True

    def __init__(self, site: Any, context: tuple[Any, ...], is_bare: bool = False) -> None:
        self._site, self._context, self._length = site, context, None
        self._may_be_a_stack = is_bare  # it began as `[]`

    def _size(self) -> Any:
        if self._length is None:
            return 0
        assume(self._length > 0)
        return self._length

    def _at(self, index: int) -> Any:
        if (known := answered(self, index)) is not MISSING:
            return known
        return answer(self._copy_at(index), self, index)

    def _copy_at(self, index: int) -> Any:
        note(self._site, "items")
        return recall(self._site, (self._context, index))

    def _plus(self, item: Any) -> "Built":
        known = self._context + context("Order") if self._length is None else self._context
        if needed(self._site, "edits") and not is_a(
            item, "ordinary"
        ):  # such as each ply's killer moves
            known = ()
        remember(self._site, (known, integer(self._size())), item)
        longer = Built(self._site, known)
        longer._may_be_a_stack, longer._length = self._may_be_a_stack, self._size() + 1
        return longer


class Unread(Contents):
    """Of a list that recursive calls only add to, such as a log."""

    _grows = True

    def __init__(self, site: Any) -> None:
        self._site = site

    def _size(self) -> Any:
        return arbitrary("count")

    def _at(self, index: int) -> Any:
        need(self._site, "items")
        refuse("the items of this list")

    def _plus(self, item: Any) -> "Unread":
        return Unread(self._site)


class Slots(Contents):
    """`[blank] * size`, where any slot may hold anything that was ever put in one."""

    def __init__(self, site: Any, size: int) -> None:
        self._site, self._sizes = site, size

    def _size(self) -> int:
        return self._sizes

    def _at(self, index: int) -> Any:
        return recall(self._site, None)

    def _with(self, index: int, item: Any) -> Contents:
        remember(self._site, None, item)
        return self


class Filling(Contents):
    """`[blank] * size`, whose items are then set in order."""

    def __init__(self, blank: Any, size: int, done: Built) -> None:
        self._blank, self._sizes, self._done = blank, size, done

    def _size(self) -> int:
        return self._sizes

    def _at(self, index: int) -> Any:
        return self._done._at(index) if index < self._done._size() else self._blank

    def _with(self, index: int, item: Any) -> Contents:
        assert index == self._done._size(), "may set the items of this list out of order"
        return Filling(self._blank, self._sizes, self._done._plus(item))


def is_empty(run: Any) -> Any:
    return is_a(run, Built) and run._length is None


def join(front: Any, back: Any) -> Any:
    if is_empty(front) or is_empty(back):
        return back if is_empty(front) else front
    if (whole := back._after(front)) is not None:
        return whole
    if is_a(back, SomeMoves) and front._holds_only_moves():
        return SomeMoves(front._size() + back._size())
    if is_a(front, SomeMoves) and back._holds_only_moves():
        return SomeMoves(front._size() + back._size())
    if is_a(front, Display) and (is_a(back, Display) or is_a(back, Line)):
        only_moves = front._holds_only_moves() and back._holds_only_moves()
        return Line(front._tuple[0], only_moves) if front._tuple else back
    if is_a(front, Line) and is_a(back, Display):
        return Line(front._first, front._only_moves and back._holds_only_moves())
    if is_a(front, Display) and is_a(back, Without) and len(front._tuple) == 1:
        first = front._tuple[0]
        assert first == back._move, "may put a different move in the place of the one taken out"
        assert back._run._has(first), "may put a move that is not legal among the moves"
        need("moves", "any order")
        return Permuted(back._run)
    return Joined(front, back)


def head(run: Any, stop: int) -> Any:
    """`[:stop]`"""
    if integer(stop) >= 0 and is_empty(run):
        return run
    if stop < 0 or not run._holds_only_moves():
        refuse("a slice [:n], other than of moves")
    return SomeMoves(extreme(run._size(), integer(stop), False))


def walk_tuple(items: tuple[Any, ...]) -> Iterator[Any]:
    while items:
        yield items[0]
        items = items[1:]
