"""Dicts and caches. A lookup may find any entry that was ever stored under its key, or none.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import (
    arbitrary,
    assume,
    clone,
    frozen,
    get_field,
    integer,
    is_a,
    label_for,
    named_values,
    new_site,
    recall,
    refuse,
    remember,
    same,
    set_field,
    without_instances,
)
from plyproof.proofs.library.runs import Volatile
from plyproof.proofs.library.sequences import Borrowed, List, Sequence, View, collect, run_of
from plyproof.proofs.symbols.stock import MISSING


class Dict:
    """A table; or, if its keys are constants, a record with a field for each."""

    _displayed = False  # it was written with its keys
    _lasting = False  # it outlives the call
    _factory: Any = None  # of a defaultdict
    _absent: Any = None  # what a Counter gives for a key that it lacks
    # What is known for sure. The translation forgets both at loops and recursive calls.
    _blank = False
    _last: Any = None  # the latest key, with its entry

    def __init__(self, factory: Any = None) -> None:
        self._site, self._factory, self._blank = new_site(), factory, True

    def _label(self, key: Any) -> Any:
        return label_for(self._site, key, self._displayed, self._lasting)

    def _find(self, key: Any) -> Any:
        if (label := self._label(key)) is not None:
            return get_field(self, label)
        if self._last is None or not same(self._last[0], key):
            found = MISSING if self._blank or arbitrary("bool") else recall(self._site, key)
            self._last = key, found
        return self._last[1]

    def __setitem__(self, key: Any, entry: Any) -> None:
        if (label := self._label(key)) is not None:
            set_field(self, label, entry)
        else:
            remember(self._site, key, entry)
            self._blank, self._last = False, (key, entry)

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
        size = arbitrary("int")
        assume(size >= 0)
        return size

    def __bool__(self) -> Any:
        return arbitrary("bool")

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self._find(key) if key in self else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self._find(key)

    def pop(self, key: Any, default: Any = MISSING, /) -> Any:
        entry = self.get(key, default)
        assert entry is not MISSING, "may raise KeyError"
        self.clear()
        return entry

    def clear(self) -> None:
        label_for(self._site, None, self._displayed, False)  # refuses a record
        self._last = None


class MoveLists:
    """`defaultdict(list)`, for moves such as killers. Nothing is known of what its lists hold."""

    def __init__(self) -> None:
        self._keys = Dict()

    def __contains__(self, key: Any) -> Any:
        self._keys._label(key)  # it must be hashable
        return arbitrary("bool")

    def __getitem__(self, key: Any, /) -> Any:
        self._keys._label(key)
        return frozen(List(Volatile()))

    def __setitem__(self, key: Any, moves: Any) -> None:
        self._keys._label(key)
        if not (is_a(moves, List) and moves._run._holds_only_moves()):
            refuse("a defaultdict(list) that holds anything but lists of moves")
        moves._run = Volatile()
        frozen(moves)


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


class Scores:
    """`{move: ... for move in moves}`, which cannot be changed."""

    def __init__(self, moves: Sequence, scores: Sequence) -> None:
        self._moves, self._scores = moves._run, scores._run

    def __iter__(self) -> Any:
        return self._moves._walk(0)

    def __len__(self) -> Any:
        return self._moves._size()

    def __bool__(self) -> Any:
        return len(self) > 0

    def __contains__(self, move: Any) -> Any:
        return self._moves._has(move)

    def __getitem__(self, move: Any, /) -> Any:
        found = is_a(move, "move") and move in self
        assert found, "may raise KeyError"
        return self._scores._at(self._moves._index_of(move))

    def get(self, move: Any, default: Any = None, /) -> Any:
        return self[move] if move in self else default  # noqa: SIM401

    def keys(self) -> "Shown":
        return Shown(self, 0)

    def values(self) -> "Shown":
        return Shown(self, 1)

    def items(self) -> "Shown":
        return Shown(self, None)


def distinct_moves(source: Any) -> Sequence:
    if not (is_a(source, View) or is_a(source, List)):
        refuse("a dict that is filled from anything but a list of moves")
    run = run_of(source)
    if run._owner() is None:
        refuse("a dict that is filled from anything but a list of moves")
    return Borrowed(source._source if is_a(source, View) else source, run)


def dict_comprehension(pairs: Any, source: Any) -> Scores:
    moves = distinct_moves(source)
    return Scores(moves, collect(pair[1] for pair in pairs(iter(moves))))


class Shown:
    """The keys, values or items of `Scores`."""

    def __init__(self, scores: Scores, part: int | None) -> None:
        self._of, self._part = scores, part

    def __iter__(self) -> Iterator[Any]:
        cursor = integer(0)
        while cursor < len(self._of):
            pair = self._of._moves._at(cursor), self._of._scores._at(cursor)
            yield pair if self._part is None else pair[self._part]
            cursor += 1


def callable_(function: Any) -> Any:
    if not (is_a(function, "function") or is_a(function, Cached)):
        refuse("a wrapper around anything but a function")
    return function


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

    def cache_clear(self) -> None:
        self._table.clear()
