"""Dicts and caches. A lookup may find any entry that was ever stored under its key, or none.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections import namedtuple
from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.certainties import Table, is_own, keeps_keys
from plyproof.proofs.library.primitives import arbitrary, is_a, refuse, same
from plyproof.proofs.library.runs import Display, SomeMoves, is_empty
from plyproof.proofs.library.sequences import List
from plyproof.proofs.library.storing import (
    any_key,
    clone,
    get_field,
    label_for,
    named_values,
    new_site,
    recall,
    record_keys,
    remember,
    set_field,
    without_instances,
)
from plyproof.proofs.library.trials import changes_rows
from plyproof.proofs.symbols.stock import MISSING


def update(table: Any, source: Any = MISSING, /, **fields: Any) -> None:
    """Of a `Dict`, or of a module's dict of counters."""
    if is_a(table, Dict) and table._absent is not None:
        refuse("update() of a Counter")
    if source is not MISSING:
        if not (is_a(source, Dict) and source._displayed):
            refuse("update() from anything but keywords or a dict display")
        _copy_rows(table, source, record_keys(source, source._site))
    _fill(table, named_values(fields))


def _copy_rows(table: Any, source: "Dict", keys: tuple[str, ...]) -> None:
    if keys:
        table[keys[0]] = source[keys[0]]
        _copy_rows(table, source, keys[1:])


class Dict(Table):
    """A table; or, if its keys are constants, a record with a field for each."""

    _displayed = False  # it was written with its keys
    _lasting = False  # it outlives the call
    _factory: Any = None  # of a defaultdict
    _absent: Any = None  # what a Counter gives for a key that it lacks
    # What is known for sure. See certainties.py.
    _blank = False
    _last: Any = None  # the latest key, with its entry
    _own: Any = None
    _present: Any = None
    _count: Any = None
    _reader: Any = None  # the loop that is going through it

    update = update

    def __init__(self, factory: Any = None) -> None:
        self._site, self._factory, self._blank = new_site(), factory, True

    def _label(self, key: Any) -> Any:
        return label_for(self._site, key, self._displayed, self._lasting)

    def _find(self, key: Any) -> Any:
        if (label := self._label(key)) is not None:
            return get_field(self, label)
        if self._own is not None and self._own[0] == key:
            return self._own[1]
        if self._last is None or not same(self._last[0], key):
            is_present = self._present is not None and self._present[0] == key
            lacks = not is_present and (self._blank or arbitrary("bool"))
            self._last = key, MISSING if lacks else recall(self._site, key)
        if self._last[1] is not MISSING and is_own(self._site, key, False):
            self._own = self._last
        return self._last[1]

    def __setitem__(self, key: Any, entry: Any) -> None:
        if (label := self._label(key)) is not None:
            if get_field(self, label) is MISSING:
                self._resize()
            set_field(self, label, entry)
            return
        if is_a(entry, List) and _is_short_list_of_moves(entry._run):
            entry._run = SomeMoves(len(entry))  # so that it has one shape, however it grows
        remember(self._site, key, entry)
        self._resize()
        self._blank, self._last = False, (key, entry)
        if is_own(self._site, key, True):
            self._own = self._last

    def _resize(self) -> None:
        changes_rows()
        if self._count is not None:
            self._count = None
        if self._reader is not None:
            self._reader = None

    def __contains__(self, key: Any) -> bool:
        return self._find(key) is not MISSING

    def __getitem__(self, key: Any, /) -> Any:
        if self._factory is not None and key not in self:
            self[key] = self._factory()
        if self._absent is not None:
            return self.get(key, self._absent)
        assert key in self, "may raise KeyError"
        return self._find(key)

    def _holds(self, key: Any, error: Any) -> bool:
        if error is not KeyError or self._factory is not None or self._absent is not None:
            refuse("`try`, other than for a KeyError from a dict")
        return key in self

    def copy(self) -> Any:
        if not self._displayed:
            refuse("a copy of a table")
        return clone(self)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def __len__(self) -> Any:
        if self._displayed:
            return arbitrary("count")
        if self._count is None:
            self._count = arbitrary("count")
        return self._count

    def __bool__(self) -> Any:
        return len(self) > 0

    def _any(self) -> tuple[Any, Any]:
        """A dict keeps the first of several equal keys, so the entry is looked up apart."""
        if (keys := record_keys(self, self._site)) is not None:
            return (key := Display(keys)._any()), self._find(key)
        self._label(None)  # so it is no record, and holds no other game's states
        key = any_key(self._site)
        self._last = key, recall(self._site, key)
        return self._last  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Any]:
        return iter(Rows(self, 0))

    def keys(self) -> "Rows":
        return Rows(self, 0)

    def values(self) -> "Rows":
        return Rows(self, 1)

    def items(self) -> "Rows":
        return Rows(self, None)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self._find(key) if key in self else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        if self._label(key) is None and keeps_keys(self._site, False):
            self._present = (key,)
        return self._find(key)

    def pop(self, key: Any, default: Any = MISSING, /) -> Any:
        entry = self.get(key, default)
        assert entry is not MISSING, "may raise KeyError"
        self.clear()
        return entry

    def clear(self) -> None:
        label_for(self._site, None, self._displayed, False)  # refuses a record
        self._resize()
        is_own(self._site, None, True)
        keeps_keys(self._site, True)
        self._last = None


def _is_short_list_of_moves(run: Any) -> Any:
    return is_empty(run) or (is_a(run, Display) and run._holds_only_moves())


class Rows:
    """The keys, values or items of a dict, in any order and number."""

    def __init__(self, table: Dict, part: int | None) -> None:
        self._table, self._part = table, part

    def __iter__(self) -> Iterator[Any]:
        self._table._reader = reader = Rows(self._table, self._part)
        return reader._each(bool(self._table))

    def _each(self, goes_on: bool) -> Iterator[Any]:
        while same(self._table._reader, self):
            if not goes_on:
                self._table._reader = None
                return
            row = self._table._any()
            yield row if self._part is None else row[self._part]
            goes_on = arbitrary("bool")
        refuse("a dict that changes while a loop goes through it")


class OrderedTable(Dict):
    def __init__(self) -> None:
        self._site, self._blank = new_site(), True

    def move_to_end(self, key: Any, last: bool = True) -> None:
        bool(last)
        assert key in self, "may raise KeyError"
        self._resize()

    def popitem(self, last: bool = True) -> Any:
        bool(last)
        assert self, "may raise KeyError: the table is empty"
        self.clear()
        return Evicted()


class Evicted:
    """A row that is thrown away. Any use of it is refused."""


class Set:
    def __init__(self) -> None:
        self._members = Dict()

    def add(self, item: Any, /) -> None:
        self._members[item] = None

    def discard(self, item: Any, /) -> None:
        self._members.pop(item, None)

    def clear(self) -> None:
        self._members.clear()

    def __contains__(self, item: Any, /) -> bool:
        return item in self._members

    def __len__(self) -> int:
        return len(self._members)


def dict_display(*parts: Any) -> Dict:
    result = Dict()
    if parts:
        result._displayed = True
        _fill(result, parts)
    return result


def _fill(result: Dict, parts: tuple[Any, ...]) -> None:
    if parts:
        result[parts[0]] = parts[1]
        _fill(result, parts[2:])


def callable_(function: Any) -> Any:
    if not (is_a(function, "function") or is_a(function, Cached)):
        refuse("a wrapper around anything but a function")
    return function


CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")


class Cached:
    """A function under `functools.cache` or `lru_cache`."""

    def __init__(self, function: Any) -> None:
        self._function, self._table = callable_(function), Dict()

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        self._table.clear()  # it may have dropped anything
        if (key := (without_instances(args), named_values(keywords))) in self._table:
            return self._table[key]
        result = self._table[key] = self._function(*args, **keywords)
        return result

    def cache_info(self) -> Any:
        limit = None if arbitrary("bool") else arbitrary("int")
        return CacheInfo(arbitrary("count"), arbitrary("count"), limit, arbitrary("count"))

    def cache_clear(self) -> None:
        self._table.clear()
