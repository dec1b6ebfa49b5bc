"""Brings live Python objects into the translation, and tracks those that the solver changes."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Hashable, Mapping
from enum import Enum
from types import CellType, FunctionType, MethodType
from typing import Any

from plyproof.proofs.claims import Declined, unmodelled
from plyproof.proofs.library.hooks import managed
from plyproof.proofs.library.observing import Logger
from plyproof.proofs.library.runs import Display, Unread
from plyproof.proofs.library.sequences import List
from plyproof.proofs.library.tables import Cached, Dict, OrderedTable, Set
from plyproof.proofs.logic.terms import INF, MINUS_INF, between
from plyproof.proofs.symbols import clock, numbers
from plyproof.proofs.symbols.paths import OUTSIDE, Holds, Path, Restart, Survivor
from plyproof.proofs.symbols.stock import (
    CACHE,
    LOGGERS,
    MISSING,
    behind_empty_cache,
    cells_of,
    is_empty_table,
    is_model,
    is_named_tuple,
    is_plain_enum,
    standard_name,
)
from plyproof.proofs.symbols.values import Const, Form, Record, Site, Value, raises, record

MAX_ITEMS = 32
_CONTEXT_MANAGER = "contextlib.contextmanager.<locals>.helper"
Holder = Mapping[str, object] | type | CellType  # a namespace, a class, or a closure's variable


def lift(path: Path, obj: Any, trusted: bool = False) -> Value:
    """Only the library, which is `trusted`, may get hold of its own parts."""
    kind = type(obj)
    if obj is None or kind is str or kind is bool:
        return Const(obj)
    if kind is float and 0 < obj % 1 < 1 and obj > 0:
        return clock.FRACTION
    if kind in LOGGERS:
        return Record(Logger)
    if kind is int or kind is float:
        return numbers.literal(path, obj) if trusted else numbers.written(path, obj)
    if not trusted and (is_model(obj) or obj is MISSING):
        raise unmodelled("a part of the prover")
    if kind in (tuple, list, dict) and len(obj) > MAX_ITEMS:
        raise unmodelled(f"a {kind.__name__} that already has {len(obj)} items")
    if kind is tuple or is_named_tuple(kind):
        if kind.__dictoffset__ and object.__getattribute__(obj, "__dict__"):
            raise unmodelled("a tuple that has attributes of its own")
        return Record(kind, tuple(lift(path, item, trusted) for item in tuple.__iter__(obj)))
    if kind is MethodType:
        return Record(Form.METHOD, (lift(path, obj.__func__), lift(path, obj.__self__)))
    if kind is list:
        return _list(path, obj)
    if kind is dict and obj and all(type(count) is int and count == 0 for count in obj.values()):
        return Const(obj)  # counters, which are read and written like the names of a module
    if kind is dict:
        return _constants(path, obj) if obj else _table(path, obj)
    if is_empty_table(obj):
        return _table(path, obj)
    if kind is FunctionType and standard_name(obj) == _CONTEXT_MANAGER:
        return Record(Form.METHOD, (Const(managed), lift(path, cells_of(obj).get("func"))))
    if kind is CACHE:
        return _cache(path, obj)
    if issubclass(kind, int | str | Enum) and not is_plain_enum(kind):
        raise unmodelled(f"a {kind.__name__}, whose operators are its own")
    return Const(obj)


def _frozen(path: Path, kind: type, **fields: Value) -> Value:
    return path.allocate(record(kind, fields)._replace(frozen=True))


def _list(path: Path, items: list[Any]) -> Value:
    """It can only be read; or, if it starts empty and is seen to change, only added to."""
    site = Const(Site(id(items)))
    if path.translation.findings.needed(site, "edits"):
        return path.fields(OUTSIDE)[_survivor(path, id(items), "log", items).name]
    run = _frozen(path, Display, _tuple=lift(path, tuple(items)))
    return path.allocate(record(List, {"_run": run})._replace(frozen=bool(items) or site))


def _constants(path: Path, table: dict[Any, Any]) -> Value:
    """A dict that was filled before the call. It can only be read."""
    changed = (key[0] for key in path.translation.findings.survivors if isinstance(key, tuple))
    if id(table) in changed or any(type(key) not in (str, int, bool) for key in table):
        raise unmodelled("a table that already has entries")
    fields = {f"[{k if type(k) is str else int(k)!r}]": lift(path, v) for k, v in table.items()}
    return _frozen(path, Dict, _site=Const(Site(id(table))), _displayed=Const(True), **fields)


def _table(path: Path, owner: object) -> Value:
    if not path.translation.claim.domain.fresh_states:
        raise Declined("keeps a table between calls, and the prover covers only a first search")
    return path.fields(OUTSIDE)[_survivor(path, id(owner), "table", owner).name]


def _cache(path: Path, cache: Any) -> Value:
    if (function := behind_empty_cache(cache)) is MISSING:
        raise unmodelled("a cache that has entries already, or hides what it calls")
    return record(Cached, {"_function": lift(path, function), "_table": _table(path, cache)})


def _survivor(path: Path, key: Hashable, name: str, holds: object) -> Survivor:
    survivors = path.translation.findings.survivors
    if key not in survivors or (holds is Holds.ANYTHING and survivors[key].holds is not holds):
        survivors[key] = Survivor(f"{name}.{[*survivors, key].index(key)}", holds)
        raise Restart
    return survivors[key]


def _contents(holder: Holder, name: str) -> Any:
    if isinstance(holder, type):
        return vars(holder).get(name, MISSING)
    if isinstance(holder, Mapping):
        return holder.get(name, MISSING)
    try:
        return holder.cell_contents
    except ValueError:
        return MISSING


def holds_name(path: Path, holder: Holder, name: str) -> bool:
    known = path.translation.findings.survivors
    return (id(holder), name) in known or _contents(holder, name) is not MISSING


def read(path: Path, holder: Holder, name: str, trusted: bool = False) -> Value:
    if survivor := path.translation.findings.survivors.get((id(holder), name)):
        if survivor.name not in path.fields(OUTSIDE):
            raise unmodelled(
                f"`{name}` as an earlier call left it", "set it when the search starts"
            )
        return path.fields(OUTSIDE)[survivor.name]
    found = _contents(holder, name)
    if found is MISSING and not trusted:
        raise raises("an error", f"there is no `{name}`")
    return lift(path, found, trusted)


def write(path: Path, holder: Holder, name: str, value: Value) -> None:
    number = numbers.as_number(value)
    counts = type(_contents(holder, name)) is int and number and number.kind == "int"
    survivor = _survivor(path, (id(holder), name), name, Holds.NUMBER if counts else Holds.ANYTHING)
    path.set_field(OUTSIDE, survivor.name, value)


def begin(path: Path) -> None:
    """Makes OUTSIDE. A lasting table may hold entries, but none under a state of this game."""
    path.allocate(Record(Form.BUNDLE))
    for name, holds in path.translation.findings.survivors.values():
        if holds is Holds.NUMBER:
            path.set_field(OUTSIDE, name, earlier := path.fresh("int", name))
            path.assume(between(MINUS_INF, earlier.term, INF))
        elif type(holds) is list:
            unread = path.allocate(record(Unread, {"_site": Const(Site(name))}))
            path.set_field(OUTSIDE, name, path.allocate(record(List, {"_run": unread})))
        elif holds is not Holds.ANYTHING:
            path.set_field(OUTSIDE, name, _lasting(path, name, holds))


def _lasting(path: Path, name: str, table: Any) -> Value:
    fields: dict[str, Value] = {"_lasting": Const(True), "_site": Const(Site(name))}
    if type(table) is Counter:
        fields["_absent"] = Const(0)
    if type(table) is defaultdict:
        fields["_factory"] = Const(table.default_factory)
    kind = OrderedTable if type(table) is OrderedDict else Dict
    made = path.allocate(record(kind, dict(sorted(fields.items()))))
    return path.allocate(record(Set, {"_members": made})) if type(table) is set else made
