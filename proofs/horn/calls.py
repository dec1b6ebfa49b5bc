"""Finds what a call runs, by the live object and never by its name in the source."""

from inspect import Parameter
from types import FunctionType

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn.constructing import construct
from plyproof.proofs.horn.live import lift
from plyproof.proofs.horn.operations import BUILTINS
from plyproof.proofs.library.functions import MODELS
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.source.ir import Code
from plyproof.proofs.source.statements import defaults_by_name, lower
from plyproof.proofs.symbols.paths import Frame, Path
from plyproof.proofs.symbols.stock import is_model, special, standard_name
from plyproof.proofs.symbols.values import (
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


def resolve(path: Path, call: Invoke) -> Frame | Outcome:
    """The frame to enter, the call's result, or a simpler call."""
    callee, args, keywords = call
    if isinstance(callee, Record) and isinstance(callee.kind, Code):
        return _frame(callee, call)
    if isinstance(callee, Record) and callee.kind is Form.METHOD:
        return Invoke(callee.items[0], (callee.items[1], *args), keywords)
    if isinstance(callee, Const):
        obj, name = callee.obj, standard_name(callee.obj)
        if model := MODELS.get(name) or BUILTINS.get(name):
            if keywords and type(model) is Primitive:
                raise raises("TypeError", f"{name.removeprefix('builtins.')}() takes no keywords")
            return call._replace(callee=Const(model))
        if type(obj) is Primitive:
            try:
                obj.signature.bind(path, *args, **keywords)
            except TypeError:
                raise unmodelled("a builtin with these arguments") from None
            return obj.run(path, *args, **keywords) or NONE
        if name:
            raise unmodelled(f"{name.removeprefix('builtins.').lstrip('_')}()")
        if type(obj) is FunctionType:
            return call._replace(callee=_closure(path, obj))
        if issubclass(type(obj), type):
            return construct(path, obj, call)
    kind = path.class_of(callee)
    if kind and type(method := special(kind, "__call__")) is FunctionType:
        return Invoke(lift(path, method, trusted=is_model(kind)), (callee, *args), keywords)
    raise unmodelled(f"a call of {describe(path.contents(callee))}")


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
        variables = _bound(code, call, held)
    except TypeError as error:
        if code.is_model:
            raise unmodelled(f"{code.name.strip('_')}() with these arguments") from None
        raise raises("TypeError", f"{code.name}() {error}") from None
    return Frame(code, variables | {name: held[name] for name in code.free})


def _bound(code: Code, call: Invoke, defaults: dict[str, Value]) -> dict[str, Value]:
    """`Signature.bind` differs from Python where a keyword has a positional-only name."""
    args, keywords = list(call.args), dict(call.keywords)
    variables: dict[str, Value] = {}
    for name, parameter in code.signature.parameters.items():
        kind = parameter.kind
        is_named = name in keywords and kind is not Parameter.POSITIONAL_ONLY
        if kind is Parameter.VAR_POSITIONAL:
            variables[name], args = tuple_of(*args), []
        elif kind is Parameter.VAR_KEYWORD:
            variables[name], keywords = record(Form.KEYWORDS, keywords), {}
        elif args and kind is not Parameter.KEYWORD_ONLY:
            if is_named:
                raise TypeError(f"is given `{name}` twice")
            variables[name] = args.pop(0)
        elif is_named or name in defaults:
            variables[name] = keywords.pop(name) if is_named else defaults[name]
        else:
            raise TypeError(f"is not given `{name}`")
    if args or keywords:
        raise TypeError("is given an argument that it does not take")
    return variables
