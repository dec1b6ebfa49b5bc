"""Builtins and the standard library, by the module and name of the real thing.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from plyproof.proofs.library.copying import deep_copy, game_copy
from plyproof.proofs.library.hooks import instance_with, replace
from plyproof.proofs.library.observing import OBSERVERS, show
from plyproof.proofs.library.primitives import (
    arbitrary,
    assume,
    extreme,
    ghost,
    integer,
    is_a,
    is_finite,
    larger_float,
    refuse,
    to_float,
    whole,
)
from plyproof.proofs.library.randomness import RANDOM
from plyproof.proofs.library.scores import from_pairs
from plyproof.proofs.library.sequences import List, Sequence, View, display, run_of
from plyproof.proofs.library.storing import clone, named_values
from plyproof.proofs.library.tables import Cached, Dict, OrderedTable, Set, callable_, dict_display
from plyproof.proofs.symbols.stock import MISSING

T = TypeVar("T")
_END = object()
# Unlike a generator, it would go back to its source after its end. So it returns its name.
Resumable = Generator[Any, None, str]
_USUAL_LIMIT = 1000

MODELS: dict[str, object] = {
    "builtins.float": to_float,
    "math.isfinite": is_finite,
    "builtins.set": Set,
    "collections.OrderedDict": OrderedTable,
    "dataclasses.replace": replace,
    "copy.deepcopy": deep_copy,
    **OBSERVERS,
    **RANDOM,
}


def models(*names: str) -> Callable[[T], T]:
    def register(model: T) -> T:
        MODELS.update(dict.fromkeys(names, model))
        return model

    return register


@models("builtins.max")
def max_(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _best(True, args, key, default)


@models("builtins.min")
def min_(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _best(False, args, key, default)


def _best(greatest: bool, args: tuple[Any, ...], key: Any, default: Any) -> Any:
    assert len(args) == 1 or (args and default is MISSING), "may raise TypeError"
    if len(args) > 1 and key is None and is_a(args[0], "number"):
        first = extreme(args[0], args[1], greatest)
        return _best(greatest, (first, *args[2:]), None, MISSING) if args[2:] else first
    if greatest and len(args) == 2 and key is None and _are_times(*args):
        return larger_float(*args)
    best = top = MISSING
    for item in args[0] if len(args) == 1 else args:
        rank = item if key is None else key(item)
        if best is MISSING or (rank > top if greatest else rank < top):
            best, top = item, rank
    assert best is not MISSING or default is not MISSING, "may take the best of an empty list"
    return default if best is MISSING else best


def _are_times(one: Any, other: Any) -> Any:
    return is_a(one, "time") and is_a(other, "time")


@models("builtins.sorted")
def sorted_(source: Any, /, *, key: Any = None, reverse: bool = False) -> List:
    result = List(run_of(source))
    result.sort(key=key, reverse=reverse)
    return result


@models("builtins.reversed")
def reversed_(source: Any, /) -> View:
    if not (is_a(source, List) or is_a(source, Sequence)):
        refuse("reversed() of anything but a list")
    return View(source)


@models("builtins.list")
def list_(source: Any = (), /) -> List:
    return display((*source,)) if is_a(source, "tuple") else List(run_of(source))


@models("builtins.tuple")
def tuple_(source: Any = (), /) -> Any:
    return (*source,) if is_a(source, "tuple") else Sequence(run_of(source))


@models("builtins.dict")
def dict_(source: Any = MISSING, /, **fields: Any) -> Any:
    if source is MISSING:
        return dict_display(*named_values(fields))
    if named_values(fields) or not (
        is_a(source, Dict) or is_a(source, "generator") or is_a(source, List)
    ):
        refuse("dict() of anything but one dict, some pairs, or keywords")
    return source.copy() if is_a(source, Dict) else from_pairs(source)


@models("collections.defaultdict")
def defaultdict(factory: Any, /) -> Any:
    if not (is_a(factory, "function") or is_a(factory, "class")):
        refuse("a defaultdict of anything but a class or a function")
    return Dict(factory)


@models("collections.Counter")
def counter() -> Dict:
    result = Dict()
    result._absent = 0
    return result


@models("builtins.range")
class Range:
    def __init__(self, first: int, second: Any = MISSING, step: int = 1, /) -> None:
        self._start = integer(0 if second is MISSING else first)
        self._stop, self._step = integer(first if second is MISSING else second), step
        assert integer(step) != 0, "may raise ValueError: a step of 0"

    def __iter__(self) -> Iterator[int]:
        return _count(self._start, self._stop, self._step)


def _count(counter: int, stop: int, step: int) -> Iterator[int]:
    while counter < stop if step > 0 else counter > stop:
        yield counter
        counter += step


@models("itertools.count")
def count(start: int = 0) -> Iterator[int]:
    return _count_on(integer(start))


def _count_on(counter: int) -> Iterator[int]:
    while True:
        assert counter - 1 <= ghost("ceiling"), "may count for ever"
        yield counter
        counter += 1


@models("types.SimpleNamespace")
def namespace(**fields: Any) -> Any:
    return instance_with(fields)


@models("builtins.enumerate")
def enumerate_(iterable: Any, start: int = 0) -> Iterator[Any]:
    return _numbered(iter(iterable), integer(start))


def _numbered(items: Iterator[Any], tally: int) -> Resumable:
    for item in items:
        yield tally, item
        tally += 1
    return "an enumerate"


@models("builtins.zip")
def zip_(left: Any, right: Any, /, *, strict: bool = False) -> Iterator[Any]:
    return _paired(iter(left), iter(right), bool(strict))


def _paired(lefts: Iterator[Any], rights: Iterator[Any], strict: bool) -> Resumable:
    for left in lefts:
        if (right := next(rights, _END)) is _END:
            assert not strict, "may raise ValueError: the lengths differ"
            return "a zip"
        yield left, right
    assert not strict or next(rights, _END) is _END, "may raise ValueError: the lengths differ"
    return "a zip"


@models("builtins.map")
def map_(function: Any, source: Any, /) -> Iterator[Any]:
    return _mapped(function, iter(source))


def _mapped(function: Any, items: Iterator[Any]) -> Resumable:
    for item in items:
        yield function(item)
    return "a map"


@models("builtins.filter")
def filter_(test: Any, source: Any, /) -> Iterator[Any]:
    return _filtered(test, iter(source))


def _filtered(test: Any, items: Iterator[Any]) -> Resumable:
    for item in items:
        if item if test is None else test(item):
            yield item
    return "a filter"


@models("builtins.any")
def any_(source: Any, /) -> bool:
    return next((True for item in source if item), False)


@models("builtins.all")
def all_(source: Any, /) -> bool:
    return next((False for item in source if not item), True)


@models("builtins.sum")
def sum_(source: Any, /, start: Any = 0) -> Any:
    assert not is_a(start, "text"), "may raise TypeError: sum() does not join strings"
    for item in source:
        start = start + item
    return start


@models("builtins.next")
def next_(items: Any, default: Any = MISSING, /) -> Any:
    if not is_a(items, "generator"):
        refuse("next() of anything but an iterator")
    for item in items:
        return item
    assert default is not MISSING, "may raise StopIteration"
    return default


@models("builtins.abs")
def abs_(number: Any, /) -> Any:
    return extreme(number, -number, True)


@models("builtins.bool")
def bool_(value: Any = False, /) -> bool:
    return not not value  # noqa: SIM208


@models("builtins.int")
def int_(number: Any = 0, /) -> Any:
    return whole(number)


@models("copy.copy")
def copy(original: Any, /) -> Any:
    if is_a(original, List) or is_a(original, Dict):
        return original.copy()
    if is_a(original, "plainly copied"):
        return clone(original)
    if original is None or is_a(original, "number") or is_a(original, tuple):
        return original
    return game_copy(original)


@models("builtins.str", "builtins.repr")
def text(value: Any, /) -> Any:
    return show(value)


@models("typing.cast")
def cast(kind: Any, value: Any, /) -> Any:
    return value


@models("math.isinf")
def isinf(number: Any, /) -> bool:
    return not is_finite(number)


@models("functools.cache")
def cache(function: Any, /) -> Cached:
    return Cached(function)


@models("functools.lru_cache")
def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if maxsize is None or is_a(maxsize, "number"):
        assert maxsize is None or integer(maxsize) < 2**31, "may overflow the size of a cache"
        bool(typed)
        return lambda function, /: Cached(function)
    assert typed is False, "may raise TypeError"
    return Cached(maxsize)


@models("functools.wraps")
def wraps(wrapped: Any) -> Any:
    def copy_names(wrapper: Any, /) -> Any:
        if not (is_a(wrapper, "own function") or is_a(wrapper, Cached)):
            refuse("wraps() on anything but a function that is made there")
        return wrapper

    callable_(wrapped)
    return copy_names


@models("functools.partial")
def partial(function: Any, /, *first: Any, **named: Any) -> Any:
    callable_(function)
    return lambda *rest, **more: function(*first, *rest, **named, **more)


@models("_functools.reduce")
def reduce(function: Any, source: Any, result: Any = MISSING, /) -> Any:
    for item in source:
        result = item if result is MISSING else function(result, item)
    assert result is not MISSING, "may raise TypeError: there is nothing to reduce"
    return result


@models("sys.getrecursionlimit")
def getrecursionlimit() -> Any:
    limit = arbitrary("int")
    assume(_USUAL_LIMIT <= limit < 2**31)
    return limit


@models("sys.setrecursionlimit")
def setrecursionlimit(limit: int, /) -> None:
    assert _USUAL_LIMIT <= integer(limit) < 2**31, "may lower the recursion limit, or overflow it"


@models("operator.itemgetter")
def itemgetter(key: Any, /) -> Any:
    return lambda item, /: item[key]


@models("operator.attrgetter")
def attrgetter(name: Any, /) -> Any:
    assert is_a(name, "text"), "may raise TypeError"
    return lambda item, /: getattr(item, name)


@models("_operator.gt")
def gt(left: Any, right: Any, /) -> Any:
    return left > right


@models("_operator.lt")
def lt(left: Any, right: Any, /) -> Any:
    return left < right


@models("_operator.ge")
def ge(left: Any, right: Any, /) -> Any:
    return left >= right


@models("_operator.le")
def le(left: Any, right: Any, /) -> Any:
    return left <= right
