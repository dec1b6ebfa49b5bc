"""What a table knows for sure. Without it, a table may hold any entry of its relation.

`_own` is the row for the running call's own state. It outlasts a call on a later position, so long
as every call stores only under its own state, and nothing is deleted. `_present` is a key that
the table has, which outlasts any call so long as nothing is deleted.
"""

from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.symbols.paths import STALE, Path
from plyproof.proofs.symbols.values import Const, Record, Symbol, Value, record, tuple_items

CERTAINTIES = ("_blank", "_last", "_count")  # any of which may be forgotten


class Table:
    """The base of the models that have those fields."""


def is_table(contents: Record) -> bool:
    return isinstance(contents.kind, type) and issubclass(contents.kind, Table)


def forget(path: Path, *names: str) -> None:
    for address, contents in path.heap.items():
        if is_table(contents):
            path.heap[address] = contents.without(*names)


@Primitive
def is_own(path: Path, site: Value, key: Value, is_changed: Const) -> Value:
    """Whether to keep the row as `_own`. A change to any other row rules that out for good."""
    findings, items = path.translation.findings, tuple_items(key)
    if path.translation.fineness < 2 or path.own_state is None or findings.needed(site, "any key"):
        return Const(False)
    first = items[0] if items else key
    found = isinstance(first, Symbol) and first.term == path.own_state
    found = found and path.translation.keeps_habit((site, "bare key"), items is None)
    if is_changed.obj and not found:
        findings.need(site, "any key")
    return Const(found)


@Primitive
def keeps_keys(path: Path, site: Value, deletes: Const) -> Value:
    if path.translation.fineness == 2 and deletes.obj:
        path.translation.findings.need(site, "deletes")
    return Const(
        path.translation.fineness == 2 and not path.translation.findings.needed(site, "deletes")
    )


def set_aside(path: Path) -> dict[int, Record]:
    """Before a call, takes away what each table knows of the caller's rows."""
    tables = {at: held for at, held in path.heap.items() if is_table(held)}
    forget(path, "_own", "_present")
    return tables


def take_back(path: Path, before: dict[int, Record], is_level: bool) -> None:
    """After a call. Its own row becomes the last, unless it was on the caller's own state."""
    for address, contents in path.heap.items():
        if is_table(contents) and STALE not in contents.names:
            fields, kept = contents.fields, before.get(address, Record(Table)).fields
            if "_own" in fields and not is_level:
                fields["_last"] = fields.pop("_own")
            for name in {"_present"} if is_level else {"_present", "_own"}:
                fields |= {name: kept[name]} if name in kept else {}
            restored = record(contents.kind, dict(sorted(fields.items())))
            path.heap[address] = restored._replace(frozen=contents.frozen)
