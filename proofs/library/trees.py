"""A list of objects that change, such as a node's children. `owning.py` has the rules.

At most one item is open: the one that was last appended, or the one that a loop is at. A loop
that changes items builds the list anew, so what is known of them afterwards is what it left.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.owning import (
    as_husk,
    close,
    expire_snapshots,
    owning_site,
    reopen,
    seal,
    snapshot,
    take,
)
from plyproof.proofs.library.primitives import Primitive, ghost, integer, is_a, needed, refuse, same
from plyproof.proofs.library.runs import Built, Contents, Permuted, is_empty
from plyproof.proofs.library.storing import get_field, new_site
from plyproof.proofs.symbols.paths import HOME, OWNED, Path
from plyproof.proofs.symbols.shapes import reachable
from plyproof.proofs.symbols.stock import MISSING
from plyproof.proofs.symbols.values import NONE, Const, Invoke, Record, Ref, Value, tuple_of

_CHANGED = "a list that changes while a loop goes through it"


class Owned(Contents):
    """Any list but the `holder` is a copy, which gets only husks."""

    def __init__(self, holder: Any, closed: Built, last: Any = None) -> None:
        self._holder, self._closed, self._open = holder, closed, last

    def _size(self) -> Any:
        return self._closed._size() if self._open is None else self._closed._size() + 1

    def _at(self, index: int) -> Any:
        is_closed = self._open is None or index < self._closed._size()
        return as_husk(self._closed._copy_at(index)) if is_closed else self._open


class Visited(Contents):
    """While a loop is going through the list, and after one has left it part of the way."""

    def __init__(self, holder: Any, items: Contents, current: Any) -> None:
        self._holder, self._items, self._open = holder, items, current

    def _size(self) -> Any:
        return self._items._size()

    def _at(self, index: int) -> Any:
        refuse("a list of nodes that a loop has not finished with")


def holds_its_items(holder: Any) -> Any:
    run = holder._run._run if is_a(holder._run, Permuted) else holder._run
    return is_a(run, Owned) and same(run._holder, holder) and get_field(holder, HOME) is MISSING


def append_owned(holder: Any, item: Any) -> None:
    run = holder._run
    if is_empty(run):
        closed = Built(owning_site(run._site), run._context)
        holder._run = Owned(holder, closed)
    elif not (is_a(run, Owned) and holds_its_items(holder)):
        refuse("append to a copy of a list of nodes")
    settle(holder)
    holder._run = Owned(holder, holder._run._closed, take(item))


def visit(holder: Any) -> Iterator[Any]:
    site = new_site()
    return (_opened if needed(site, "edits") else _snapshots)(holder, site)


def _closed_items(holder: Any) -> Any:
    if not holds_its_items(holder):
        refuse(_CHANGED)
    settle(holder)
    run = holder._run
    return run._closed if is_a(run, Owned) else run._over(run._run._closed)


def _copy(items: Any, index: int) -> Any:
    if is_a(items, Permuted):
        return items._run._copy_at(ghost("pick", items._order, index))
    return items._copy_at(index)


def _snapshots(holder: Any, site: Any) -> Iterator[Any]:
    items, run, cursor = _closed_items(holder), holder._run, integer(0)
    while cursor < items._size():
        yield snapshot(_copy(items, cursor), site)
        if not same(holder._run, run):
            refuse(_CHANGED)
        cursor += 1


def _opened(holder: Any, site: Any) -> Iterator[Any]:
    items, start = _closed_items(holder), integer(0)
    holder._run = Visited(holder, items, None)
    expire_snapshots()
    context = (items if is_a(items, Built) else items._run)._context
    after = Built(owning_site(site), context)
    while start < items._size():
        holder._run = mark = Visited(holder, items, reopen(_copy(items, start)))
        yield mark._open
        if not same(holder._run, mark):
            refuse(_CHANGED)
        after = _with(after, mark._open)
        holder._run = Visited(holder, items, None)
        start += 1
    holder._run = Owned(holder, after)


def settle(*holders: Any) -> None:
    """Closes the open item of each."""
    if not holders:
        return
    holder, run = holders[0], holders[0]._run
    if is_a(run, Permuted):
        if run._run._open is not None:
            holder._run = run._over(Owned(holder, _with(run._run._closed, run._run._open)))
    elif is_a(run, Visited):
        holder._run = Visited(holder, run._items, None)  # the item can no longer be reached by it
    elif run._open is not None:
        holder._run = Owned(holder, _with(run._closed, run._open))
    settle(*holders[1:])


def _with(closed: Built, item: Any) -> Built:
    settle(*open_lists(item))
    longer = closed._plus(seal(item))
    close(item)
    return longer


def _open_lists(path: Path, root: Value, kinds: tuple[type, ...] = (Owned, Visited)) -> Record:
    """Those that `root` reaches, the deepest first."""

    def is_open(holder: Ref) -> bool:
        run = path.heap[holder.address].fields.get("_run", NONE)
        if path.class_of(run) is Permuted:
            run = path.fields(run)["_run"]
        held = path.fields(run) if path.class_of(run) in kinds else {}
        return held.get("_holder") == holder and held["_open"] != NONE

    return tuple_of(*filter(is_open, map(Ref, reversed(reachable(path, root)))))


open_lists = Primitive(_open_lists)


def tidying(path: Path, root: Value, *kinds: type) -> Invoke | None:
    """A call that closes open items. It is never needed, but it makes for fewer shapes."""
    if not any(OWNED in whole.names for whole in path.heap.values()):
        return None
    return Invoke(Const(settle), _open_lists(path, root, kinds).items)
