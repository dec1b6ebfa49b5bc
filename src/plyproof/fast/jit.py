"""Hands ordinary functions and objects to Numba, with no decorators in their source.

A function is compiled from its own bytecode, together with the functions that it calls. An object
becomes a read-only record of the attributes that its methods use.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from inspect import getattr_static, isfunction
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.errors import NumbaError
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate

from plyproof.fast.overflow import CheckedCompiler

# The table's hash wraps on purpose, and the code for arrays only compares and copies payoffs.
_UNCHECKED = ("plyproof.fast.array_table", "plyproof.fast.functions", "plyproof.impl.backward")
_callees: dict[Callable[..., Any], Any] = {}


@cache
def entry(function: Callable[..., Any], cache_as: str = "") -> Any:
    """`function`, to be compiled at its first call from Python.

    Numba's disk cache watches one file only, so `cache_as` must change with all the code reached.
    """
    copy = _copy(function)
    copy.__qualname__ += cache_as
    _link(copy)
    dispatcher = _dispatcher(copy, nogil=True)
    if cache_as:
        with suppress(RuntimeError):  # no folder can be written to
            dispatcher.enable_caching()
    return dispatcher


def argument(value: object) -> Any:
    """`value` in a form that compiled code accepts."""
    with suppress(ValueError):
        numba.typeof(value)
        return value
    values, fields = [], {}
    for name in _attributes_used(type(value)):
        with suppress(AttributeError, ValueError, NumbaError):  # compiling fails if it is needed
            field = _frozen(getattr(value, name))
            fields[name] = numba.typeof(field)
            values.append(field)
    return SimpleNamespace(values=tuple(values), _numba_type_=StructType(type(value), fields))


def _callee(function: Callable[..., Any]) -> Any:
    """`function`, for calls from compiled code."""
    if function not in _callees:
        copy = _copy(function)
        _callees[function] = _dispatcher(copy, no_cpython_wrapper=True, forceinline=True)
        _link(copy)  # last, because it may call itself
    return _callees[function]


def _dispatcher(function: FunctionType, **options: Any) -> Any:
    if function.__module__ not in _UNCHECKED:
        options["pipeline_class"] = CheckedCompiler
    return numba.njit(function, boundscheck=True, no_cfunc_wrapper=True, **options)


def _sum(terms: Any, start: Any = 0) -> Any:
    """Numba's own is not checked for overflow."""
    total = start
    for term in terms:
        total += term
    return total


def _copy(function: Any) -> FunctionType:
    """The same bytecode, over globals of its own."""
    scope = {"sum": _sum, **function.__globals__}
    return FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)


def _link(copy: FunctionType) -> None:
    scope = copy.__globals__
    for name in scope.keys() & _names(copy.__code__):
        scope[name] = _callee(scope[name]) if isfunction(scope[name]) else _frozen(scope[name])


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _attributes_used(cls: type) -> list[str]:
    members = {name: getattr_static(cls, name) for name in dir(cls) if not name.startswith("__")}
    methods = {name: member for name, member in members.items() if isfunction(member)}
    return sorted({n for method in methods.values() for n in _names(method.__code__)} - {*methods})


def _frozen(value: Any) -> Any:
    """Lists cannot be constants. Those of integers become read-only arrays, and others tuples."""
    if type(value) is list and all(isinstance(x, int) and abs(x) < 2**63 for x in value):
        array = np.array(value, np.int64)
        array.flags.writeable = False
        return array
    return tuple(map(_frozen, value)) if type(value) in (list, tuple) else value


class StructType(types.Type):
    """Numba's type for an instance of `cls`, whose attributes have the types in `fields`."""

    def __init__(self, cls: type, fields: dict[str, Any]) -> None:
        self.cls, self.fields = cls, fields
        self.row = types.Tuple(list(fields.values()))
        super().__init__(cls.__qualname__)

    @property
    def key(self) -> object:
        return self.cls, tuple(self.fields.items())


@extending.register_model(StructType)
class _Layout(extending.models.StructModel):
    def __init__(self, manager: Any, record: StructType) -> None:
        super().__init__(manager, record, [("row", record.row)])


@extending.unbox(StructType)
def _unbox(record: StructType, source: Any, boxing: Any) -> Any:
    values = boxing.pyapi.object_getattr_string(source, "values")
    row = boxing.unbox(record.row, values)
    boxing.pyapi.decref(values)
    struct = cgutils.make_anonymous_struct(boxing.builder, [row.value])
    return extending.NativeValue(struct, row.is_error, row.cleanup)


@extending.infer_getattr
class _Members(AttributeTemplate):
    key = StructType

    def generic_resolve(self, record: StructType, name: str) -> Any:
        member = getattr_static(record.cls, name, None)
        return _method(record, member) if isfunction(member) else record.fields.get(name)


@extending.lower_getattr_generic(StructType)
def _read_field(context: Any, builder: Any, record: StructType, struct: Any, name: str) -> Any:
    field = builder.extract_value(struct, [0, list(record.fields).index(name)])
    return imputils.impl_ret_borrowed(context, builder, record.fields[name], field)


@cache
def _method(record: StructType, function: Callable[..., Any]) -> Any:
    """The type of `function` bound to a record: a call passes the record first."""
    callee = types.Dispatcher(_callee(function))

    class Call(AbstractTemplate):
        key = record, callee

        def generic(self, arguments: Any, keywords: Any) -> Any:
            return callee.get_call_type(self.context, (record, *arguments), keywords).as_method()

    @extending.lower_builtin(Call.key, record, types.VarArg(types.Any))
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        call = context.get_function(callee, signature)
        context.add_linking_libs(call.libs)
        return call(builder, arguments)

    return types.BoundFunction(Call, record)
