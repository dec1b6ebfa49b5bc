"""Builds the objects that a snapshot describes. They look like the solver's, and can do nothing.

A function's code is a stub that raises: the prover reads its source, and compares digests. Of
Python's own callables, only the builtin types and those that have a model are real.
"""

import json
import linecache
import os
import sys
from abc import ABCMeta
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from logging import Logger
from random import Random
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from plyproof.checker.proved.snapshot import HEADER, METACLASSES, WRAPPERS
from plyproof.proofs.horn.operations import BUILTINS
from plyproof.proofs.library.functions import MODELS
from plyproof.proofs.source.reading import stub
from plyproof.proofs.symbols import stock


def replica(snapshot: str) -> Any:
    parts = json.loads(snapshot)
    for file, lines in parts["sources"].items():
        if not os.path.exists(os.path.realpath(file)):  # a file's source is read from the file
            linecache.cache.setdefault(file, (0, None, lines, file))
    return _Replica(parts["rows"], parts["imported"]).root


def _opaque(kind: str, name: str = "") -> object:
    return type(kind, (stock.Opaque,), {})(name)


def _is_opaque(thing: object) -> bool:
    return issubclass(type(thing), stock.Opaque)


class _Replica:
    """Every object is made empty, and then all are filled. So no class has a hook meanwhile."""

    def __init__(self, rows: list[list[Any]], imported: dict[str, int]) -> None:
        self._rows, self._modules = rows, dict[str, object]()
        self._made: dict[int, Any] = {}
        self._fillings: list[Callable[[], object]] = []
        self.root, *_ = self._each(list(range(len(rows))))
        self._modules.update(self._named(imported))
        for fill in self._fillings:
            fill()

    def _get(self, number: int) -> Any:
        if number not in self._made:
            try:
                self._made[number] = self._make(self._rows[number])
            except TypeError:  # Python will not build it so, as with a class that is written in C
                self._made[number] = _opaque("object")
        return self._made[number]

    def _each(self, numbers: list[int]) -> list[Any]:
        return list(map(self._get, numbers))

    def _named(self, numbers: dict[str, int]) -> dict[str, Any]:
        return {name: self._get(number) for name, number in numbers.items()}

    def _filled(self, empty: Any, fill: Callable[[Any], object]) -> Any:
        self._fillings.append(lambda: fill(empty))
        return empty

    def _make(self, row: list[Any]) -> Any:
        match row:
            case ["constant", value]:
                return value
            case ["int", digits]:
                return int(digits, 16)
            case ["tuple", items]:
                return tuple(self._each(items))
            case ["list", items]:
                return self._filled([], lambda made: made.extend(self._each(items)))
            case ["dict", keys, values]:
                pairs = zip(map(self._get, keys), map(self._get, values), strict=True)
                return self._filled({}, lambda made: made.update(pairs))
            case ["table", kind]:
                return stock.TABLES[kind]()
            case ["defaultdict", factory]:
                return defaultdict(stock.FACTORIES[factory])
            case ["cell", []]:
                return CellType()
            case ["cell", [item]]:
                return self._filled(
                    CellType(), lambda made: setattr(made, "cell_contents", self._get(item))
                )
            case ["module", names]:
                return self._filled(_module(), lambda made: vars(made).update(self._named(names)))
            case ["logger"]:
                return Logger("")
            case ["random"]:
                return Random()
            case ["field", index]:
                return stock.TUPLE_FIELD(index, None)
            case ["opaque", kind, name]:
                return _opaque(kind, name)
            case ["standard", name]:
                return _standard(name)
            case ["slot", owner, name]:
                owner = self._get(owner)
                return vars(owner)[name] if owner in (object, int, str, tuple) else _opaque(name)
            case ["wrapper", kind, inner]:
                return WRAPPERS[kind](self._get(inner))
            case ["cache", inner]:
                return cache(self._callable(inner))
            case ["method", function, owner]:
                return MethodType(self._callable(function), self._get(owner))
            case ["function", *parts]:
                return self._function(*parts)
            case ["class", *parts]:
                return self._class(*parts)
            case ["instance", kind, base, contents, names]:
                return self._instance(self._get(kind), self._get(base), contents, names)
        raise ValueError(row)

    def _callable(self, number: int) -> Any:
        thing = self._get(number)
        return thing if callable(thing) else FunctionType(stub("", False), {})

    def _function(
        self, code: list[Any], scopes: list[int], cells: list[int], parts: list[int]
    ) -> FunctionType:
        original, is_sound, given, variables, free = code
        header = {f"co_{name}": given[f"co_{name}"] for name in HEADER.split()}
        header |= {"co_varnames": tuple(variables), "co_freevars": tuple(free)}
        names, builtins = (scope.__dict__ for scope in self._each(scopes))
        names["__builtins__"], builtins[stock.IMPORTED] = builtins, self._modules

        def fill(made: FunctionType) -> None:
            made.__defaults__, made.__kwdefaults__, made.__dict__ = self._each(parts)

        closure = tuple(self._each(cells))
        empty = FunctionType(stub(original, is_sound, **header), names, closure=closure)
        return self._filled(empty, fill)  # type: ignore[no-any-return]

    def _class(
        self, kind: list[Any], header: dict[str, Any], bases: list[int], names: dict[str, int]
    ) -> Any:
        metaclass, name, is_abstract = METACLASSES[kind[0]], *kind[1:]
        if any(map(_is_opaque, parents := tuple(self._each(bases)))):
            return _opaque("type", f"{header['__module__']}.{name}")

        def fill(made: type) -> None:
            abstract = {"__abstractmethods__": frozenset({"method"})} if is_abstract else {}
            for attribute, value in (self._named(names) | abstract).items():
                type.__setattr__(made, attribute, value)

        maker: Any = ABCMeta if metaclass is ABCMeta else type
        return self._filled(maker.__new__(metaclass, name, parents, header), fill)

    def _instance(self, kind: Any, base: Any, contents: list[int], names: list[int]) -> Any:
        if _is_opaque(kind):
            return _opaque(kind.name.rpartition(".")[2] or "object")
        if base not in (object, int, str, tuple):
            raise ValueError(base)
        made = base.__new__(kind, *self._each(contents))
        for own in self._each(names):
            object.__setattr__(made, "__dict__", own)
        return made


def _module() -> ModuleType:
    module = ModuleType("")
    vars(module).clear()
    return module


def _standard(name: str) -> object:
    module, _, member = name.rpartition(".")
    found = vars(sys.modules[module]).get(member) if module in sys.modules else None
    is_type = module in ("builtins", "enum") and isinstance(found, type)
    return found if is_type or name in MODELS or name in BUILTINS else _opaque("function", name)
