"""Objects in tables. A table's relation holds copies, so they are frozen, unless it needs edits.

Then the relation holds of every version that another name for the object could see. One copy at a
time is current, and has its table and key as its `HOME`. Before the table is used again, or the
path leaves the copy behind, its edits are stored and it goes `STALE`. A stale copy that is touched
is read again: as any version under its key, among which is its own.
"""

from collections.abc import Collection, Iterator
from enum import Enum

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.owning import is_owning, unowned
from plyproof.proofs.library.sequences import List
from plyproof.proofs.symbols.paths import EDITED, HOME, OWNED, SNAPSHOT, STALE, DeadEnd, Path
from plyproof.proofs.symbols.shapes import Abstraction, reachable
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Recall,
    Record,
    Ref,
    Remember,
    Value,
    record,
    sort_of,
    tuple_of,
)


def is_editable(path: Path, site: Value, entry: Value) -> bool:
    is_object = isinstance(entry, Ref) and path.class_of(entry) is not None
    return is_object and not is_owning(site) and path.translation.findings.needed(site, "edits")


def frozen_row(path: Path, store: Remember) -> Abstraction:
    """The key and the entry, as the relation will hold them."""
    entry = store.entry if is_owning(store.site) else unowned(path, store.entry)
    root = record(Form.BUNDLE, {"key": store.key, "entry": entry})
    for address in Abstraction(path, root).addresses:
        contents = path.heap[address]
        if {HOME, SNAPSHOT} & {*contents.names}:
            raise unmodelled("an entry that changes, inside another entry")
        path.heap[address] = contents._replace(frozen=contents.frozen or store.site)
    row = Abstraction(path, root)
    if path.translation.habits.get((store.site, "shared by games")):
        _require_portable(row)
    return row


def _require_portable(row: Abstraction) -> None:
    """A later call, on another game, may read it. Only numbers and moves mean the same there."""
    pending: list[Value] = [*row.shape.root.items, *row.shape.heap]
    for part in pending:
        if isinstance(part, Record) and isinstance(part.kind, type):
            pending += part.items
        elif isinstance(part, Record) or sort_of(part) == "State" or _is_of_this_run(part):
            raise unmodelled("a table that outlives the call, with a key that holds no state")


def _is_of_this_run(part: Value) -> bool:
    return isinstance(part, Const) and not (part == NONE or isinstance(part.obj, int | str | Enum))


def adopt(path: Path, store: Remember) -> None:
    """Makes the object the current copy. It is stored when it goes stale."""
    assert isinstance(store.entry, Ref)
    contents, home = path.heap[store.entry.address], tuple_of(store.site, store.key)
    if contents.frozen or OWNED in contents.names or contents.fields.get(HOME, home) != home:
        raise unmodelled("an entry that changes, under two keys")
    if HOME not in contents.names:
        path.set_field(store.entry, HOME, home)
        path.set_field(store.entry, EDITED, Const(True))


def retire(
    path: Path, site: Value | None = None, kept: Collection[Value] = ()
) -> Iterator[Remember]:
    """Makes the current copies stale, in one table or in all. Yields the edited versions."""
    for address, contents in list(path.heap.items()):
        if HOME in contents.names and STALE not in contents.names and Ref(address) not in kept:
            home = contents.fields[HOME]
            assert isinstance(home, Record)
            if site is None or home.items[0] == site:
                path.heap[address] = record(contents.kind, {HOME: home, STALE: Const(True)})
                if EDITED in contents.names:
                    version = path.allocate(contents.without(HOME, EDITED))
                    yield Remember(home.items[0], home.items[1], version)


def being_read(path: Path, root: Value) -> list[Value]:
    """The lists that stay current at the head of a loop, as it may be going through them."""
    if not any(HOME in whole.names for whole in path.heap.values()):
        return []
    return [Ref(at) for at in reachable(path, root) if path.heap[at].kind is List]


def refresh(path: Path, stale: Ref) -> Recall:
    home = path.heap[stale.address].fields[HOME]
    assert isinstance(home, Record)
    return Recall(home.items[0], home.items[1], stale)


def make_current(path: Path, lookup: Recall, entry: Value) -> None:
    """Of a version that has just been read."""
    is_copy = is_editable(path, lookup.site, entry)
    if lookup.into and not (is_copy and path.class_of(entry) is path.class_of(lookup.into)):
        raise DeadEnd  # it is not a version of that object
    if is_copy and isinstance(entry, Ref) and lookup.key is not None:
        path.hints += path.class_of(entry) is List
        current = path.heap[entry.address].having(HOME, tuple_of(lookup.site, lookup.key))
        path.heap[(lookup.into or entry).address] = current
