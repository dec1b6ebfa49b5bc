"""The user's code around a solver: its module, its class, and what a name means there."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dis import get_instructions
from functools import reduce
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.text import printable
from plyproof.harness.source.signature import class_of

_MISSING = object()


class Host:
    """`function` is the solver. If it is a method, `kind` is the class to make an instance of."""

    def __init__(self, target: Any, entries: Iterable[str]) -> None:
        """A module or a class stands for the first of the `entries` that it has."""
        self.kind: type | None = None
        self.instance: object = None  # where the target came with one
        for entry in entries:
            found = _lookup(target, entry)
            if _is_container(target) and (code_of(found) or inspect.isclass(found)):
                self.kind, target = target if inspect.isclass(target) else None, found
        if _is_container(target):
            raise UsageError(_no_entry(target))
        if inspect.ismethod(target) and not inspect.isclass(target.__self__):
            self.instance, target = target.__self__, target.__func__
        self.function: Callable[..., Any] = target
        plain = inspect.unwrap(target)
        self.names: dict[str, Any] = getattr(plain, "__globals__", {})
        self._module = _Namespace()
        self._module.__dict__ = self.names
        self.kind = class_of(target, self.kind)

    @property
    def is_method(self) -> bool:
        return self.kind is not None or self.instance is not None

    def value(self, text: str) -> Any:
        """A constant of the module, else a Python literal, else the text itself."""
        if (found := _lookup(self._module, text)) is not _MISSING:
            return found
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError):
            return text

    def places(self, path: str, instance: object) -> list[tuple[object, str]]:
        """Each object and attribute that `name`, `self.name` or `module.name` stands for."""
        holder, _, name = path.rpartition(".")
        if holder:
            roots = (SimpleNamespace(self=instance), self._module)
            owners = [*(_lookup(root, holder) for root in roots), sys.modules.get(holder)]
        else:
            owners = [self._module, instance]
        return [(owner, name) for owner in owners if owner is not None and hasattr(owner, name)]

    def callers(self, instance: object) -> list[str]:
        """The functions beside the solver that call it, and that it does not call."""
        name, reached = getattr(self.function, "__name__", ""), self.calls(instance)
        beside = {**self.names, **vars(self.kind or object)}
        return [
            other
            for other, function in beside.items()
            if other != name and not {other, f"self.{other}"} & reached.keys()
            if name in names_in(function)
        ]

    def calls(
        self, instance: object, function: Any = None, holder: str = "self", skip: Iterable[str] = ()
    ) -> dict[str, Any]:
        """Whatever of the user's the solver (or `function`) can reach by name, by its path."""
        found: dict[str, Any] = {}
        pending, skipped = [(function or self.function, instance, holder)], set(skip)
        seen = {id(code_of(pending[0][0]))}
        for caller, owner, path in pending:
            scope, used = getattr(inspect.unwrap(caller), "__globals__", {}), names_in(caller)
            prefix = "" if scope is self.names else f"{scope.get('__name__')}."
            used = [name for name in used if name not in skipped and not name.startswith("__")]
            things = [(prefix + name, scope[name]) for name in used if name in scope]
            things.append((path, owner))
            for path, thing in things:
                found.setdefault(path, thing)
                if code := code_of(thing):
                    if id(code) not in seen and _is_users(thing):
                        seen.add(id(code))
                        itself = getattr(thing, "__self__", None)
                        pending.append((thing, itself, path.rpartition(".")[0]))
                elif _is_users(thing) and path.count(".") < 4:
                    members = ((name, getattr(thing, name, _MISSING)) for name in used)
                    things += [(f"{path}.{n}", m) for n, m in members if m is not _MISSING]
        return found


class _Namespace:
    """A module's names as attributes, even where the module itself is gone."""


@contextmanager
def replaced(changes: Iterable[tuple[object, str, Any]]) -> Iterator[None]:
    """Sets each attribute for a while."""
    before = []
    try:
        for owner, name, value in changes:
            own = vars(owner).get(name, _MISSING)
            setattr(owner, name, value)
            before.append((owner, name, own))
        yield
    finally:
        for owner, name, value in reversed(before):
            if value is _MISSING:
                delattr(owner, name)
            else:
                setattr(owner, name, value)


def code_of(thing: object) -> CodeType | None:
    if not callable(thing) or inspect.isclass(thing):
        return None
    return getattr(inspect.unwrap(thing), "__code__", None)


def names_in(function: object) -> list[str]:
    """The global names and the attributes that a function uses, its inner functions included."""
    return list(dict.fromkeys(name for code in _codes(function) for name in code.co_names))


def uses_operator(functions: Iterable[object], sign: str) -> bool:
    steps = (step for each in functions for code in _codes(each) for step in get_instructions(code))
    return any(step.opname == "BINARY_OP" and step.argrepr in (sign, f"{sign}=") for step in steps)


def _codes(function: object) -> list[CodeType]:
    codes = list(filter(None, [code_of(function)]))
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return codes


def _is_users(thing: object) -> bool:
    """Whether it comes neither from the standard library nor from an installed package."""
    name = thing.__name__ if inspect.ismodule(thing) else getattr(thing, "__module__", "builtins")
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    return str(name).partition(".")[0] not in sys.stdlib_module_names and not (
        "site-packages" in file or str(name).startswith("plyproof")
    )


def _is_container(thing: object) -> bool:
    return not (inspect.isroutine(thing) or hasattr(thing, "func") or code_of(thing))


def _lookup(root: object, path: str) -> Any:
    try:
        return reduce(getattr, path.split("."), root)
    except AttributeError:
        return _MISSING


def _no_entry(target: Any) -> str:
    module = isinstance(target, ModuleType)
    home = target.__name__ if module else getattr(target, "__module__", None)
    functions = [
        name
        for name, member in inspect.getmembers(target, callable)
        if getattr(member, "__module__", None) == home and not name.startswith("__")
    ]
    name = getattr(target, "__name__", type(target).__name__)
    return (
        f"which is the solver in `{name}`? Add {':' if module else '.'}NAME to the target, or give "
        f"--roles solver=NAME. It has: {printable(', '.join(functions) or 'nothing', 500)}."
    )
