"""Printing, logging and clocks. None changes what a solver holds, so only raising is modelled.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from enum import Enum
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.hooks import do_nothing, hook, printed_fields
from plyproof.proofs.library.primitives import (
    Primitive,
    arbitrary,
    integer,
    is_a,
    refuse,
    some_float,
    time_as,
)
from plyproof.proofs.library.runs import Display
from plyproof.proofs.library.scores import Scores
from plyproof.proofs.library.sequences import List, Sequence
from plyproof.proofs.library.storing import new_site
from plyproof.proofs.library.tables import Dict, OrderedTable
from plyproof.proofs.library.trials import begin_trial, end_trial, on_trial
from plyproof.proofs.symbols.clock import is_seconds
from plyproof.proofs.symbols.paths import Holds, Path
from plyproof.proofs.symbols.stock import prints_as_a_tuple, special
from plyproof.proofs.symbols.values import (
    Const,
    Form,
    Record,
    Symbol,
    Value,
    describe,
    is_text,
    tuple_of,
)

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_STOCK_REPRS = (type(None), type(int.__repr__))
_LEVELS = ("debug", "info", "warning", "error", "critical")


@Primitive
def _is_plain(path: Path, value: Value) -> Value:
    """Whether it has no parts, and turning it into text runs no code of the solver's."""
    if isinstance(value, Const):
        shown, kind = value.obj, type(value.obj)
        if kind is dict:
            return Const(_holds_only_counts(path, shown))
        if issubclass(kind, Enum) and type(special(kind, "_value_repr_")) in _STOCK_REPRS:
            shown = vars(shown).get("_value_", kind)
        return Const(type(shown) in (str, int, bool, type(None)))
    return Const(isinstance(value, Symbol) or is_text(value) or is_seconds(value))


def _holds_only_counts(path: Path, counters: dict[object, int]) -> bool:
    """On every path: a store of anything else is a finding, so the translation starts again."""
    survivors = path.translation.findings.survivors.items()
    stored = (s for key, s in survivors if isinstance(key, tuple) and key[0] == id(counters))
    return set(map(type, counters)) == {str} and all(s.holds is Holds.NUMBER for s in stored)


@Primitive
def _items_shown(path: Path, value: Record) -> Value:
    if not prints_as_a_tuple(value.kind):
        raise unmodelled(f"{describe(value)} as text, by a method of its own")
    return tuple_of(*value.items)


@Primitive
def _refuse_to_show(path: Path, value: Value) -> None:
    raise unmodelled(f"{describe(path.contents(value))} as text")


_text = Primitive(lambda path: Record(Form.TEXT))


def show(*values: Any) -> Any:
    """Some text. Logging may or may not make it, so making it must change nothing."""
    if not values:
        return _text()
    if is_a(values[0], "tuple"):
        show(*_items_shown(values[0]))
    elif not _is_plain(values[0]) and on_trial(site := new_site()):
        begin_trial(site)
        _show_parts(values[0])
        end_trial()
    return show(*values[1:])


def _show_parts(value: Any) -> None:
    if is_a(value, List) or is_a(value, Sequence):
        show(value._run._any())
    elif is_a(value, Dict) or is_a(value, OrderedTable):
        key, entry = value._any()
        show(key, entry if value._absent is None else entry + 0)  # a Counter sorts its entries
    elif is_a(value, Scores):
        show(value._scores._any())
    elif not is_a(value, "ordinary") or _has_any(value, "__format__", "__len__", "__bool__"):
        _refuse_to_show(value)
    elif arbitrary("bool"):
        _show_by(hook(value, "__str__"))
    elif (names := printed_fields(value)) is None:
        _show_by(hook(value, "__repr__"))
    else:
        show(getattr(value, Display(names)._any()))


def _has_any(value: Any, *names: str) -> bool:
    return bool(names) and (hook(value, names[0]) is not None or _has_any(value, *names[1:]))


def _show_by(method: Any) -> None:
    assert method is None or is_a(method(), "text"), "may raise TypeError: this is not text"


def plain(text: Any, /) -> Any:
    return _text()


def padded(text: Any, width: int, /) -> Any:
    assert 0 <= integer(width) < 2**31, "may pad text to a width that is out of range"
    return _text()


def joined(separator: Any, parts: Any, /) -> Any:
    for part in parts:
        assert is_a(part, "text"), "may raise TypeError: only text can be joined"
    return _text()


def print_(
    *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: bool = False
) -> None:
    show(*values)
    bool(flush)
    assert sep is None or is_a(sep, "text"), "may raise TypeError: `sep` is not text"
    assert end is None or is_a(end, "text"), "may raise TypeError: `end` is not text"
    if file is not None and not is_a(file, "standard stream"):
        refuse("print() to anything but sys.stdout or sys.stderr")


def write(text: Any, /) -> Any:
    assert is_a(text, "text"), "may raise TypeError: only text can be written"
    return arbitrary("int")


STREAM_METHODS = {"write": write, "flush": do_nothing}


def log(message: Any, /, *args: Any) -> None:
    """A message that does not fit its arguments is reported by `logging`, and raises nothing."""
    show(message, *args)


class Logger:
    def debug(self, message: Any, /, *args: Any) -> None:
        log(message, *args)

    info = warning = error = critical = debug

    def isEnabledFor(self, level: int, /) -> Any:
        integer(level)
        return arbitrary("bool")


def get_logger(name: Any = None, /) -> Logger:
    assert name is None or is_a(name, "text"), "may raise TypeError: a logger's name is text"
    return Logger()


def reader_of(clock: str) -> Any:
    def now() -> Any:
        return time_as("instant", clock)

    return now


def round_(number: Any, ndigits: int, /) -> Any:
    if not is_a(number, "time") or integer(ndigits) < 0:
        refuse("round(), other than of a time to a few places")
    return some_float()


OBSERVERS = {
    "builtins.print": print_,
    "builtins.round": round_,
    "logging.getLogger": get_logger,
    **{f"logging.{level}": log for level in _LEVELS},
    **{f"time.{clock}": reader_of(clock) for clock in _CLOCKS},
}
