"""Lists, and sequences of unknown length. Each holds `Contents`, which it swaps as it changes.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import (
    Primitive,
    integer,
    is_a,
    need,
    needed,
    offset,
    refuse,
    same,
)
from plyproof.proofs.library.runs import (
    Bottom,
    Built,
    Buried,
    Callers,
    Contents,
    Display,
    Filling,
    Front,
    Growing,
    Line,
    Permuted,
    Slots,
    SomeMoves,
    Stacked,
    Tail,
    Without,
    head,
    is_empty,
    join,
)
from plyproof.proofs.library.sorting import sorted_run
from plyproof.proofs.library.storing import context, new_site
from plyproof.proofs.library.trees import Owned, append_owned, holds_its_items, settle, visit
from plyproof.proofs.symbols.stock import MISSING
from plyproof.proofs.symbols.values import Ascend

_END = object()
_ascend = Primitive(lambda path: Ascend())


class Sequence:
    """A tuple whose length is not known."""

    _shared = True  # Python may hand back the same tuple where the model makes a new one

    def __init__(self, run: Any) -> None:
        self._run = run

    def __len__(self) -> Any:
        return self._run._size()

    def __bool__(self) -> Any:
        return is_a(self._run, Stacked) or self._run._size() > 0

    def __contains__(self, item: Any) -> Any:
        return self._run._has(item)

    def _each(self) -> Iterator[Any]:
        run = self._run
        items = run._walk(0)
        while self._is_steady(run):
            if (item := next(items, _END)) is _END:
                return
            yield item
        refuse("a list that changes while a loop goes through it")

    __iter__ = _each

    def _is_steady(self, run: Contents) -> bool:
        return same(self._run, run)  # type: ignore[no-any-return]

    def __getitem__(self, index: int, /) -> Any:
        if is_a(self._run, Stacked) and integer(index) == -1:
            return self._run._top
        if is_a(self._run, Buried) and same(index, -1):
            need("stacks", "top")
        if same(index, 0) or same(index, -1):
            need(self._run._sorted_at, "last" if index else "first")
        return self._run._at(offset(index, self._run._size()))

    def _like(self, run: Contents) -> "Sequence":
        return Sequence(run)

    def _slice(self, start: Any, stop: Any, step: Any) -> "Sequence":
        if start is None and stop is None and step is None:
            return self._like(self._run)
        if start is None and stop is None and integer(step) == -1:
            return self._like(Permuted(self._run))
        if start is None and step is None:
            return self._like(head(self._run, stop))
        if stop is not None or step is not None or integer(start) < 0:
            refuse("a slice other than [:], [n:], [:n] or [::-1]")
        return self._like(Tail(self._run, start))

    def index(self, wanted: Any, /) -> Any:
        if self._run._owner() is not None and is_a(wanted, "move"):
            assert wanted in self, "may raise ValueError: the move is not in the list"
            return self._run._index_of(wanted)
        found = next((number for number, item in enumerate(self) if item == wanted), None)
        assert found is not None, "may raise ValueError: the item is not in the list"
        return found


class List(Sequence):
    def _like(self, run: Contents) -> "List":
        return List(run)

    def __iter__(self) -> Iterator[Any]:
        return visit(self) if holds_its_items(self) else self._each()

    def _plus(self, other: Any) -> "List":
        assert is_a(other, List), "may raise TypeError: only a list can be added to a list"
        return List(join(self._run, other._run))

    def __setitem__(self, index: int, item: Any) -> None:
        if is_a(self._run, Filling) or is_a(self._run, Slots):
            self._run = self._run._with(offset(index, self._run._size()), item)
            return
        if not is_a(self._run, Display):
            refuse("an assignment into a list of moves or results")
        items = self._run._tuple
        assert 0 <= index < len(items), "may raise IndexError"
        self._run = Display((*items[:index], item, *items[index + 1 :]))

    def _times(self, count: int) -> "List":
        if not (is_a(self._run, Display) and len(self._run._tuple) == 1):
            refuse("`*` on a list that is not a display of one item")
        assert integer(count) >= 0, "may repeat a list a negative number of times"
        blank, site = self._run._tuple[0], new_site()
        if is_a(count, "constant") and count == 2:
            return List(Display((blank, blank)))
        if needed(site, "slots"):
            return List(Slots(site, integer(count))._with(0, blank))
        return List(Filling(blank, integer(count), Built(site, context("State"))))

    def _delete_from(self, start: int) -> None:
        self._run = head(self._run, start)

    def copy(self) -> "List":
        return List(self._run)

    def append(self, item: Any, /) -> None:
        is_first = is_empty(self._run) and needed(self._run._site, "edits")
        if (is_first and is_a(item, "ordinary")) or is_a(self._run, Owned):
            append_owned(self, item)
            return
        if is_a(self._run, Display) and len(self._run._tuple) == 1:
            self._run = display(())._run._plus(self._run._tuple[0])
        if is_a(self._run, Display) or is_a(self._run, Line):
            self._run = join(self._run, Display((item,)))
            return
        if not self._run._grows:
            refuse("append to a list that was not built by append")
        self._run = self._run._plus(item)

    def extend(self, source: Any, /) -> None:
        if is_a(source, List) or is_a(source, Sequence):
            more = source._run
        else:  # Python appends each item as it comes, so the source could see the list grow
            run = self._run
            self._run = growing = Growing()
            more = run_of(source)
            if self._run is not growing:
                growing._size()
            self._run = run
        if self._run._grows and is_a(more, Display) and len(more._tuple) == 1:
            self.append(more._tuple[0])
        else:
            self._run = join(self._run, more)

    def _extended(self, source: Any) -> "List":
        self.extend(source)
        return self

    def reverse(self) -> None:
        self._run = self._run._shuffled()

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        integer(reverse)
        run = self._run
        self._run = empty = Display(())  # as it looks to `key`
        result = sorted_run(run, key, reverse)
        assert self._run is empty, "may raise ValueError: the list changes while it is sorted"
        self._run = result

    def remove(self, move: Any, /) -> None:
        run = self._run
        if not ((is_a(run, SomeMoves) or run._owner() is not None) and is_a(move, "move")):
            refuse("remove, other than of one move from a list of moves")
        assert move in self, "may raise ValueError: the move is not in the list"
        self._run = SomeMoves(run._size() - 1) if is_a(run, SomeMoves) else Without(run, move)

    def pop(self, index: int = -1, /) -> Any:
        is_last = is_a(index, "constant") and index == -1
        if is_a(self._run, Built) and is_last and self._run._may_be_a_stack:
            need(self._run._site, "stack")
        item = self[index]
        if is_a(self._run, Stacked):
            self._run = self._run._below
            if is_a(self._run, Callers):
                _ascend()
        elif is_a(self._run, SomeMoves):
            self._run = SomeMoves(self._run._size() - 1)
        elif is_last:
            self._run = Front(self._run, self._run._size() - 1)
        elif is_a(index, "constant") and index == 0:
            self._run = Tail(self._run, 1)
        elif self._run._owner() is not None:
            self.remove(item)
        else:
            refuse("pop() from the middle of a list")
        return item

    def insert(self, index: int, item: Any, /) -> None:
        if integer(index) != 0:
            refuse("insert, other than at the front")
        self._run = join(Display((item,)), self._run)


class View:
    """What `reversed` returns: it can be gone through once."""

    def __init__(self, source: Sequence) -> None:
        self._source, self._seen = source, source._run

    def _take(self) -> Contents:
        if self._source._run is not self._seen:
            refuse("a reversed list that has changed or has been used")
        run, self._seen = self._seen, MISSING
        return Display(run._tuple[::-1]) if is_a(run, Display) else Permuted(run)

    def __iter__(self) -> Iterator[Any]:
        return iter(Borrowed(self._source, self._take()))


class Borrowed(Sequence):
    """The items of another list, which must stay as it is while a loop goes through them."""

    def __init__(self, source: Sequence, run: Contents) -> None:
        self._source, self._seen, self._run = source, source._run, run

    def _is_steady(self, run: Contents) -> bool:
        return self._source._run is self._seen


def display(items: tuple[Any, ...]) -> List:
    if items:
        return List(Display(items))
    if needed(site := new_site(), "frames"):
        return List(Bottom())
    if needed(site, "stack"):
        return List(Buried())
    return List(Built(site, context("State", "Int", "Real"), is_bare=True))


def as_stack(frames: Any) -> None:
    run: Any = frames._run if is_a(frames, List) else None
    if is_a(run, Display) and len(run._tuple) == 1:
        frames._run = Stacked(run._tuple[0], Bottom())
    elif is_a(run, Built):
        need(run._site, "frames")


def splice(target: List, source: Any) -> None:
    """One more part of a display such as `[move, *line]`."""
    target._run = join(target._run, run_of(source))


def collect(source: Any) -> List:
    result = List(Built(new_site(), context("State", "Int", "Real")))
    for item in source:
        result.append(item)
        if is_a(result._run, Owned):
            settle(result)
    return result


def run_of(source: Any) -> Any:
    if is_a(source, List) or is_a(source, Sequence):
        return source._run
    if is_a(source, View):
        return source._take()
    return Display((*source,)) if is_a(source, "tuple") else collect(source)._run


def line(front: Any, back: Any) -> Sequence:
    """Two tuples joined."""
    return Sequence(join(run_of(front), run_of(back)))


def unpack(source: Any, count: int) -> Any:
    run = run_of(source)
    if not is_a(run, Display):
        refuse("unpacking of a sequence whose length is not known")
    assert len(run._tuple) == count, "may raise ValueError: the wrong number of values to unpack"
    return run._tuple


def unpack_head(source: Any, count: int) -> Any:
    items = List(run_of(source))
    if count != 1:
        refuse("unpacking other than `first, *rest`")
    return items[0], items._slice(1, None, None)
