"""Finds what a call runs, by the live object and never by its name in the source."""

import inspect
import os
import random
import sys
from collections import Counter
from inspect import Parameter
from types import BuiltinFunctionType, FunctionType
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn.live import is_model, lift, special
from plyproof.proofs.horn.objects import class_of, construct
from plyproof.proofs.horn.operations import BUILTINS
from plyproof.proofs.horn.paths import Frame, Path
from plyproof.proofs.horn.values import (
    NONE,
    Const,
    Form,
    Invoke,
    Outcome,
    Record,
    Value,
    describe,
    raises,
    record,
    tuple_of,
)
from plyproof.proofs.library.functions import MODELS
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.source.ir import Code
from plyproof.proofs.source.statements import defaults_by_name, lower

_IMMUTABLE_TYPE = 1 << 8
_STANDARD_LIBRARY = os.path.dirname(random.__file__)


def resolve(path: Path, call: Invoke) -> Frame | Outcome:
    """The frame to enter, the call's result, or a simpler call."""
    callee, args, keywords = call
    if isinstance(callee, Record) and isinstance(callee.kind, Code):
        return _frame(callee, call)
    if isinstance(callee, Record) and callee.kind is Form.METHOD:
        return Invoke(callee.items[0], (callee.items[1], *args), keywords)
    if isinstance(callee, Const):
        obj, name = callee.obj, _standard_name(callee.obj)
        if model := MODELS.get(name) or BUILTINS.get(name):
            return call._replace(callee=Const(model))
        if type(obj) is Primitive:
            try:
                inspect.signature(obj.run).bind(path, *args, **keywords)
            except TypeError:
                raise unmodelled("a builtin with these arguments") from None
            return obj.run(path, *args, **keywords) or NONE
        if name:
            raise unmodelled(f"{name.removeprefix('builtins.').lstrip('_')}()")
        if type(obj) is FunctionType:
            return call._replace(callee=_closure(path, obj))
        if issubclass(type(obj), type):
            return construct(path, obj, call)
    kind = class_of(path, callee)
    if kind and type(method := special(kind, "__call__")) is FunctionType:
        return Invoke(lift(path, method, trusted=is_model(kind)), (callee, *args), keywords)
    raise unmodelled(f"a call of {describe(path.contents(callee))}")


def _standard_name(obj: Any) -> str:
    """Its full name, if it is a part of Python. These are the names that cannot be reassigned."""
    if type(obj) is BuiltinFunctionType:
        module = obj.__self__.__name__ if inspect.ismodule(obj.__self__) else "_"
        return f"{module}.{obj.__qualname__}"
    if type(obj) is type and (obj.__flags__ & _IMMUTABLE_TYPE or _is_unpatched(obj)):
        return f"{obj.__module__}.{obj.__qualname__}"
    if type(obj) is FunctionType:
        module = str(obj.__globals__.get("__name__"))
        from_there = obj.__code__.co_filename.startswith(_STANDARD_LIBRARY)
        if module.partition(".")[0] in sys.stdlib_module_names and from_there:
            return f"{module}.{obj.__code__.co_qualname}"
    return ""


def _is_unpatched(kind: type) -> bool:
    """Whether it is a modelled class that could be changed, and still has only its own methods."""
    own = f"{kind.__module__}.{kind.__qualname__}."
    members = (getattr(member, "__func__", member) for member in vars(kind).values())
    return kind in (random.Random, Counter) and all(
        _standard_name(member).startswith(own) for member in members if callable(member)
    )


def _closure(path: Path, function: FunctionType) -> Value:
    code = lower(function)
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    defaults = defaults_by_name(code.signature, function.__defaults__ or ())
    keyword_only = [p.name for p in code.signature.parameters.values() if p.kind is p.KEYWORD_ONLY]
    defaults |= {k: v for k, v in (function.__kwdefaults__ or {}).items() if k in keyword_only}
    values = {name: lift(path, default, code.is_model) for name, default in defaults.items()}
    return record(code, {name: Const(cells[name]) for name in code.free} | values)


def _frame(closure: Record, call: Invoke) -> Frame:
    code, held = closure.kind, closure.fields
    try:
        given = code.signature.bind_partial(*call.args, **call.keywords).arguments
    except TypeError as error:
        if code.is_model:
            raise unmodelled(f"{code.name.strip('_')}() with these arguments") from None
        raise raises("TypeError", f"{code.name}() {error}") from None
    variables: dict[str, Value] = {}
    for name, parameter in code.signature.parameters.items():
        if parameter.kind is Parameter.VAR_POSITIONAL:
            variables[name] = tuple_of(*given.get(name, ()))
        elif parameter.kind is Parameter.VAR_KEYWORD:
            variables[name] = record(Form.KEYWORDS, given.get(name, {}))
        elif name in given or name in held:
            variables[name] = given[name] if name in given else held[name]
        else:
            raise raises("TypeError", f"{code.name}() is not given `{name}`")
    return Frame(code, variables | {name: held[name] for name in code.free})
