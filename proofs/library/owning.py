"""Who may see an object that a list owns. The list itself is in `trees.py`.

An owned object is open or closed. An open one is on the heap, like any other. Closing puts it in
the list's relation, with all that it reaches, and leaves a `Husk`: only the fields that never
change. A loop that changes nothing gets snapshots. They are true until a loop opens some item, so
they become husks before any such loop, and before any recursive call.
"""

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.library.runs import Contents
from plyproof.proofs.symbols.paths import HOME, OWNED, SNAPSHOT, Path
from plyproof.proofs.symbols.shapes import reachable
from plyproof.proofs.symbols.stock import MISSING, is_ordinary, special
from plyproof.proofs.symbols.values import Const, Record, Ref, Site, Value, record


class Husk:
    """Stands for a node of a tree, or a part of one, that may have changed since."""

    __eq__ = None  # type: ignore[assignment]


class TrueHusk(Husk):
    def __bool__(self) -> bool:
        return True


def husk_of(path: Path, whole: Record) -> Record:
    if not is_ordinary(whole.kind):
        return Record(Husk, frozen=True)
    fields = {
        name: value
        for name, value in whole.fields.items()
        if name[0] not in "%_"
        and not path.translation.findings.needed(Const(name), "changes")
        and not reachable(path, value)
    }
    is_true = special(whole.kind, "__bool__") is special(whole.kind, "__len__") is MISSING
    return record(TrueHusk if is_true else Husk, fields)._replace(frozen=True)


def expire(path: Path, addresses: list[int] | None = None) -> None:
    """Makes husks of these snapshots, or of all."""
    for address in path.heap if addresses is None else addresses:
        if SNAPSHOT in path.heap[address].names:
            path.heap[address] = husk_of(path, path.heap[address])


def unowned(path: Path, value: Value) -> Value:
    """What another list or a table may keep of a value: of an owned object, only a husk."""
    if isinstance(value, Ref) and {OWNED, SNAPSHOT} & {*path.heap[value.address].names}:
        return path.allocate(husk_of(path, path.heap[value.address]))
    if isinstance(value, Record) and isinstance(value.kind, type) and issubclass(value.kind, tuple):
        return value._replace(items=tuple(unowned(path, item) for item in value.items))
    return value


expire_snapshots, as_husk = Primitive(lambda path: expire(path)), Primitive(unowned)
owning_site = Primitive(lambda path, site: Const(Site((OWNED, site.obj))))


def is_owning(site: Value) -> bool:
    origin = site.obj.origin if isinstance(site, Const) else None
    return isinstance(origin, tuple) and origin[:1] == (OWNED,)


@Primitive
def take(path: Path, item: Value) -> Value:
    """For a list to own."""
    whole = path.contents(item)
    if not isinstance(item, Ref) or not isinstance(whole, Record) or not is_ordinary(whole.kind):
        raise unmodelled("a list that mixes objects which change with other things")
    if whole.frozen or {OWNED, HOME} & {*whole.names}:
        raise unmodelled("an object that changes, in two lists or tables")
    path.set_field(item, OWNED, Const(True))
    return item


@Primitive
def seal(path: Path, item: Ref) -> Value:
    """Marks all that is about to be closed with the item."""
    if OWNED not in path.heap[item.address].names:
        raise unmodelled("an object that changes, in two lists or tables")
    expire(path, reachable(path, item))
    for address in reachable(path, item):
        whole = path.heap[address]
        if not isinstance(whole.kind, type) or (whole.frozen and OWNED in whole.names):
            raise unmodelled("a node of a tree that holds a function, or is in a table too")
        if not whole.frozen and not issubclass(whole.kind, Contents):
            path.heap[address] = whole.having(OWNED, Const(True))
    return item


@Primitive
def close(path: Path, item: Ref) -> None:
    parts = [at for at in reachable(path, item) if OWNED in path.heap[at].names]
    path.heap.update({address: husk_of(path, path.heap[address]) for address in parts})


@Primitive
def reopen(path: Path, item: Ref) -> Value:
    """One that has just been read from its list's relation."""
    for address in reachable(path, item):
        if OWNED in path.heap[address].names:
            path.heap[address] = path.heap[address]._replace(frozen=False)
    return item


@Primitive
def snapshot(path: Path, item: Ref, loop: Value) -> Value:
    """As `reopen`. A change to it shows that the loop needs edits."""
    for address in reachable(path, item):
        if OWNED in (whole := path.heap[address]).names:
            whole = whole.without(OWNED).having(SNAPSHOT, Const(True))
            path.heap[address] = whole._replace(frozen=loop)
    return item


def before_call(path: Path, arguments: Value) -> None:
    for whole in map(path.heap.__getitem__, reachable(path, arguments)):
        if SNAPSHOT in whole.names and isinstance(whole.frozen, Const):
            path.translation.findings.need(whole.frozen, "edits")
    expire(path)
