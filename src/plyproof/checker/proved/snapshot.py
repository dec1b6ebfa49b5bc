"""Describes a solver, and all that it can reach, as JSON. This runs in the solver's process.

Each object is a row: its kind, and then its parts, with other objects given by their row numbers.
`replica.py` reads the rows in the prover's process, where users' code never runs.
"""

import json
import linecache
import os
import sys
from abc import ABCMeta
from collections.abc import Iterable, Iterator
from enum import EnumType
from inspect import isabstract
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple, cast

from plyproof.harness.worker.subject import Subject
from plyproof.proofs.source.reading import digest, is_annotated_soundly
from plyproof.proofs.symbols import stock

MAX_OBJECTS = 10_000  # any more are opaque, as is a container with more than MAX_ITEMS
MAX_ITEMS = 1_000
HEADER = "name qualname filename firstlineno argcount posonlyargcount kwonlyargcount flags nlocals"
METACLASSES = (type, ABCMeta, EnumType)
WRAPPERS = (staticmethod, classmethod, property)
_UNCOPIED = {*stock.INERT, "_abc_impl", "__abstractmethods__"}


class Description(NamedTuple):
    roles: dict[str, str]  # of the solver's parameters
    snapshot: str  # of the solver, and the constants that it is given
    is_method: bool


def describe(subject: Subject) -> Description:
    """The solver must not have run in this process yet, as it may have filled its own tables."""
    root = None if subject.settings.adapter else subject.function, dict(subject.constants)
    return Description(dict(subject.roles), snapshot(root), bool(subject.kind))


def snapshot(root: object) -> str:
    return json.dumps(_Snapshot().of(root))


class _Namespace:
    """A module's names. Only those that some function mentions are described."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names


class _Snapshot:
    def __init__(self) -> None:
        self._objects: list[Any] = []  # it grows as it is described
        self._numbers: dict[object, int] = {}
        self._vital: set[int] = set()  # parts that their owners cannot be built without
        self._logs_plainly = stock.is_logging_stock()
        self._mentioned = {"__name__"}
        self._sources: dict[str, list[str]] = {}

    def of(self, root: object) -> dict[str, Any]:
        rows: dict[int, list[Any]] = {}
        modules: list[tuple[list[Any], dict[str, Any]]] = []
        self._number(root)
        while pending := [n for n in range(len(self._objects)) if n not in rows]:
            # A library can lead to thousands of objects, so the user's own get the room first.
            for number in [n for n in pending if not _is_installed(self._objects[n])] or pending:
                thing = self._objects[number]
                rows[number] = self._row(thing, len(rows) < MAX_OBJECTS or number in self._vital)
                modules += [(rows[number], thing.names)] if type(thing) is _Namespace else []
            for row, names in modules:
                unseen = (self._mentioned & names.keys()) - row[1].keys()
                row[1] |= self._named(names, sorted(unseen))
            standard = self._mentioned & sys.stdlib_module_names & sys.modules.keys()
            imported = self._named(sys.modules, sorted(standard))
        in_order = [rows[number] for number in range(len(rows))]
        return {"rows": in_order, "imported": imported, "sources": self._sources}

    def _number(self, thing: object) -> int:
        thing = _Namespace(vars(thing)) if type(thing) is ModuleType else thing
        key = ("names", id(thing.names)) if type(thing) is _Namespace else id(thing)
        if key not in self._numbers:
            self._numbers[key] = len(self._objects)
            self._objects.append(thing)
        return self._numbers[key]

    def _each(self, things: Iterable[object]) -> list[int]:
        return list(map(self._number, things))

    def _parts(self, things: Iterable[object]) -> list[int]:
        self._vital.update(numbers := self._each(things))
        return numbers

    def _named(self, things: Any, names: Iterable[str]) -> dict[str, int]:
        return {name: self._number(things[name]) for name in names}

    def _row(self, thing: Any, has_room: bool) -> list[Any]:
        kind = type(thing)
        if kind is _Namespace:
            return ["module", {}]
        if thing is None or kind is bool or kind is str or kind is float:
            return ["constant", thing]
        if kind is int:
            return ["int", hex(thing)]
        row = (self._data(thing) or self._code(thing) or self._instance(thing)) if has_room else []
        return row or ["opaque", kind.__name__, stock.standard_name(thing)]

    def _data(self, thing: Any) -> list[Any]:
        kind = type(thing)
        if (kind is list or kind is tuple) and len(thing) <= MAX_ITEMS:
            return [kind.__name__, self._each(thing)]
        if kind is dict:
            if not _is_small_and_plain(thing):
                return ["dict", self._each([None]), self._each([None])]  # a table that is in use
            return ["dict", self._each(thing), self._each(thing.values())]
        if stock.is_empty_table(thing):
            if kind in stock.TABLES:
                return ["table", stock.TABLES.index(kind)]
            return ["defaultdict", stock.FACTORIES.index(thing.default_factory)]
        if kind is CellType:
            return ["cell", self._each([] if thing == CellType() else [thing.cell_contents])]
        if kind in stock.LOGGERS and self._logs_plainly and stock.is_known_logger(thing):
            return ["logger"]
        return ["random"] if stock.is_stock_random(thing) else []

    def _code(self, thing: Any) -> list[Any]:
        kind = type(thing)
        if kind is FunctionType:
            return self._function(thing)
        if kind is MethodType:
            return ["method", *self._each([thing.__func__, thing.__self__])]
        if kind in WRAPPERS:
            inner = thing.fget if kind is property else thing.__func__
            return ["wrapper", WRAPPERS.index(kind), self._number(inner)]
        if kind is stock.CACHE and (inner := stock.behind_empty_cache(thing)) is not stock.MISSING:
            return ["cache", self._number(inner)]
        if kind is stock.TUPLE_FIELD:
            return ["field", thing.__reduce__()[1][0]]
        if kind is WrapperDescriptorType or kind is MethodDescriptorType:
            return ["slot", self._number(thing.__objclass__), thing.__name__]
        if kind is EnumType and stock.is_pythons_own(thing):
            return ["standard", f"enum.{thing.__name__}"]
        if kind in (BuiltinFunctionType, type) and (name := stock.standard_name(thing)):
            return ["standard", name]
        return self._class(thing) if kind in METACLASSES else []

    def _function(self, function: FunctionType) -> list[Any]:
        code, scopes = function.__code__, (function.__globals__, cast(Any, function).__builtins__)
        if any(type(names) is not dict for names in scopes):
            return []
        if stock.standard_name(function).startswith("logging.") and not self._logs_plainly:
            return ["opaque", "function", "logging with a handler or a filter of its own"]
        header = {f"co_{name}": getattr(code, f"co_{name}") for name in HEADER.split()}
        if stock.standard_name(function):  # it is modelled by its name, or else refused
            scopes, is_sound = ({"__name__": scopes[0]["__name__"]}, {}), False
        else:
            self._mentioned.update(_mentions(code))
            is_sound = is_annotated_soundly(function)
            if not os.path.exists(code.co_filename):  # a notebook's cell
                self._sources[code.co_filename] = linecache.getlines(code.co_filename)
        parts = function.__defaults__, function.__kwdefaults__, vars(function)
        return [
            "function",
            [digest(code), is_sound, header, code.co_varnames, code.co_freevars],
            self._each(map(_Namespace, scopes)),
            self._parts(function.__closure__ or ()),
            self._parts(parts),
        ]

    def _class(self, kind: type) -> list[Any]:
        names = vars(kind)
        if any(stock.is_data_descriptor(stock.special(type, n)) for n in names.keys() - _UNCOPIED):
            return []  # setting these would change the class itself
        slots = [
            name
            for name, found in names.items()
            if type(found) is MemberDescriptorType and found.__name__ == name
        ]
        header = {"__module__": str(names.get("__module__")), "__qualname__": kind.__qualname__}
        layout = {"__slots__": slots + ["__dict__"] * ("__dict__" in names)}
        return [
            "class",
            [METACLASSES.index(type(kind)), kind.__name__, isabstract(kind)],
            header | (layout if slots or "__slots__" in names else {}),
            self._each(kind.__bases__),
            self._named(names, (name for name in names if name not in {*_UNCOPIED, *slots})),
        ]

    def _instance(self, thing: Any) -> list[Any]:
        kind = type(thing)
        base: Any = next(base for base in kind.__mro__ if base.__flags__ & stock.IMMUTABLE_TYPE)
        if base not in (object, int, str, tuple) or (base is kind and base is not object):
            return []
        contents = [] if base is object else base.__getnewargs__(thing)
        names = [object.__getattribute__(thing, "__dict__")] if kind.__dictoffset__ else []
        if any(type(own) is not dict or not _is_small_and_plain(own) for own in names):
            return []
        return ["instance", *self._each([kind, base]), self._parts(contents), self._parts(names)]


def _is_installed(thing: object) -> bool:
    return type(thing) is FunctionType and "-packages/" in thing.__code__.co_filename


def _is_small_and_plain(table: dict[Any, Any]) -> bool:
    return len(table) <= MAX_ITEMS and set(map(type, table)) <= {str, int, bool}


def _mentions(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _mentions(constant)
        elif isinstance(constant, str):
            yield constant
