"""Calls of a class: a named tuple, a dataclass, an enum, or a plain class."""

import inspect
from abc import ABCMeta
from enum import EnumType
from types import FunctionType

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn.live import lift
from plyproof.proofs.library.hooks import filled, initialised
from plyproof.proofs.symbols import generated, stock
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import MISSING, is_model, special
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Invoke,
    Outcome,
    Record,
    Value,
    raises,
    record,
    tuple_of,
)


def construct(path: Path, kind: type, call: Invoke) -> Outcome:
    if stock.is_named_tuple(kind):
        given = _arguments(path, special(kind, "__new__").__func__, call)
        return Record(kind, tuple(given.values()))
    if type(kind) is EnumType:
        return _member(path, kind, call)
    is_stock = special(kind, "__new__") is object.__new__ and special(kind, "__del__") is MISSING
    if type(kind) not in (type, ABCMeta) or not is_stock or inspect.isabstract(kind):
        raise unmodelled(f"{kind.__name__}()")
    if stock.is_ordinary(kind) and (fields := generated.initialised_fields(kind)):
        return _dataclass(path, kind, fields, call)
    initialise, instance = special(kind, "__init__"), path.allocate(Record(kind))
    if initialise is object.__init__ and not call.args and not call.keywords:
        return instance
    if type(initialise) is not FunctionType:
        raise unmodelled(f"{kind.__name__}() with these arguments")
    method = lift(path, initialise, trusted=is_model(kind))
    return Invoke(Const(initialised), (instance, method, *call.args), call.keywords)


def _member(path: Path, kind: type, call: Invoke) -> Value:
    match call.args:
        case [Const(obj=value)] if type(value) in (int, str) and not call.keywords:
            members = special(kind, "_value2member_map_")
            if stock.finds_members_plainly(kind) and type(members) is dict and value in members:
                return lift(path, members[value])
    raise unmodelled(f"{kind.__name__}() of anything but one of its small values")


def _dataclass(
    path: Path, kind: type, fields: tuple[generated.Field, ...], call: Invoke
) -> Outcome:
    initialise = special(kind, "__init__")
    given = _arguments(path, initialise, call)
    instance = path.allocate(record(kind, {n: path.link(kind, n, given[n]) for n in sorted(given)}))
    factories = [
        tuple_of(Const(name), lift(path, generated.factory(initialise, name)))
        for name, *_ in fields
        if name not in given
    ]
    if not factories and special(kind, "__post_init__") is MISSING:
        return instance
    return Invoke(Const(filled), (instance, *factories))


def _arguments(path: Path, made: FunctionType, call: Invoke) -> dict[str, Value]:
    """What a generated constructor is given for each field, unless that is left to a factory."""
    instance, *fields = generated.parameters(made).values()
    try:
        given = inspect.Signature([instance, *fields]).bind(NONE, *call.args, **call.keywords)
    except TypeError as error:
        raise raises("TypeError", str(error)) from None
    return {
        p.name: given.arguments.get(p.name) or lift(path, p.default)
        for p in fields
        if p.name in given.arguments or not generated.is_left_to_factory(p)
    }
