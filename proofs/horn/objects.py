"""Attributes and instances, for classes that leave Python's object protocol as it is."""

import inspect
from abc import ABCMeta
from collections.abc import Mapping
from enum import Enum, EnumType
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn import live
from plyproof.proofs.horn.live import is_model, lift
from plyproof.proofs.library.functions import do_nothing, initialised
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.library.showing import format_method
from plyproof.proofs.library.tables import Dict
from plyproof.proofs.symbols import stock
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import MISSING, is_data_descriptor, is_named_tuple, special
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Invoke,
    Outcome,
    Record,
    Ref,
    Site,
    Value,
    describe,
    instance_of,
    is_text,
    raises,
    record,
)


def class_of(path: Path, value: Value) -> type | None:
    contents = path.contents(value)
    if isinstance(contents, Const):
        return type(contents.obj)
    return (
        contents.kind if isinstance(contents, Record) and isinstance(contents.kind, type) else None
    )


def model_method(path: Path, name: str, owner: Value, *args: Value) -> Invoke | None:
    """A call of the method, if `owner` is one of the library's objects and has it."""
    kind = class_of(path, owner)
    if kind and is_model(kind) and (method := special(kind, name)) is not MISSING:
        return Invoke(Const(method), (owner, *args))
    return None


def _own_names(owner: Value) -> Mapping[str, object] | None:
    """The `__dict__` of a live instance."""
    if not isinstance(owner, Const) or not type(owner.obj).__dictoffset__:
        return None
    names = object.__getattribute__(owner.obj, "__dict__")
    return names if type(names) is dict else None


def get_attribute(path: Path, owner: Value, name: str) -> Outcome:
    kind = class_of(path, owner)
    if owner == NONE:
        raise raises("AttributeError", f"None has no `{name}`")
    if name == "format" and is_text(owner):
        return Record(Form.METHOD, (Const(format_method), owner))
    if (
        name == "_replace"
        and kind
        and isinstance(owner, Record)
        and stock.replaces_as_a_tuple(kind)
    ):
        return Record(Form.METHOD, (Const(_replaced), owner))
    hidden = name.startswith("_") and not path.in_model and name != "__getitem__"
    if kind is None or (hidden and (name.startswith("__") or is_model(kind))):
        raise unmodelled(f"`.{name}` of {describe(path.contents(owner))}")
    if isinstance(owner, Const):
        if kind is ModuleType:
            return live.read(path, vars(owner.obj), name)
        if kind is EnumType and name in owner.obj.__members__:
            return lift(path, owner.obj.__members__[name])
        if name in ("name", "value") and special(kind, name) is vars(Enum)[name]:
            return lift(path, vars(owner.obj)[f"_{name}_"])
        if kind in (type, ABCMeta) and not is_model(owner.obj):
            return _from_class(path, owner.obj, name, None)
    getter = special(kind, "__getattribute__")
    if getter is not object.__getattribute__ and getter is not tuple.__getattribute__:
        raise unmodelled(f"`.{name}` of {describe(path.contents(owner))}")
    found, contents = special(kind, name), path.contents(owner)
    if type(found) is property:
        return Invoke(lift(path, found.fget, trusted=is_model(kind)), (owner,))
    if type(found) is stock.TUPLE_FIELD and isinstance(contents, Record) and is_named_tuple(kind):
        return contents.items[int(found.__reduce__()[1][0])]
    if not is_data_descriptor(found) or _is_slot(found, name):
        if name in path.fields(owner):
            return path.fields(owner)[name]
        names = None if _is_slot(found, name) else _own_names(owner)
        if names is not None and live.holds_name(path, names, name):
            return live.read(path, names, name)
    return _from_class(path, kind, name, owner)


@Primitive
def _replaced(path: Path, original: Record, /, **changes: Value) -> Value:
    fields = special(original.kind, "_fields")
    if changes.keys() - fields:
        raise raises("an error", "`_replace` is given a field that the tuple lacks")
    return original._replace(items=tuple(map(changes.get, fields, original.items)))


def inherited(path: Path, maker: Value, within: Value, instance: Value, name: str) -> Value:
    """`super().name`, in a method of the class `within`."""
    kind = class_of(path, instance)
    order = kind.__mro__ if kind and not is_model(kind) and isinstance(instance, Ref) else ()
    later = [order[at + 1 :] for at, base in enumerate(order) if Const(base) == within]
    if maker == Const(super) and later:
        found = next((vars(base)[name] for base in later[0] if name in vars(base)), MISSING)
        if type(found) is FunctionType:
            return Record(Form.METHOD, (lift(path, found), instance))
        if found is object.__init__:
            return Const(do_nothing)
    raise unmodelled(f"`super().{name}`, other than for a plain method")


def _is_slot(found: Any, name: str) -> bool:
    return type(found) is MemberDescriptorType and found.__name__ == name


def _from_class(path: Path, kind: type, name: str, instance: Value | None) -> Value:
    found = special(kind, name)
    if type(found) in (FunctionType, stock.CACHE):
        function = lift(path, found, trusted=is_model(kind))
        return Record(Form.METHOD, (function, instance)) if instance else function
    if type(found) is staticmethod:
        return lift(path, found.__func__)
    if type(found) is classmethod:
        return Record(Form.METHOD, (lift(path, found.__func__), Const(kind)))
    if found is MISSING or special(type(found), "__get__") is not MISSING:
        raise unmodelled(f"`.{name}` of {instance_of(kind)}")
    return lift(path, found)


def set_attribute(path: Path, owner: Value, value: Value, name: str) -> None:
    kind = class_of(path, owner)
    if kind and special(kind, "__setattr__") is object.__setattr__ and not name.startswith("__"):
        found, allowed = special(kind, name), path.in_model or not is_model(kind)
        is_plain = not is_data_descriptor(found) and kind.__dictoffset__
        if allowed and isinstance(owner, Ref) and (is_plain or _is_slot(found, name)):
            return path.set_field(owner, name, value)
        is_instance = kind is not ModuleType and not issubclass(kind, Enum)
        if allowed and is_plain and is_instance and (names := _own_names(owner)) is not None:
            return live.write(path, names, name, value)
    raise unmodelled(f"an assignment to `.{name}` of {describe(path.contents(owner))}")


def construct(path: Path, kind: type, call: Invoke) -> Outcome:
    if is_named_tuple(kind):
        return Record(
            kind, tuple(_arguments(path, special(kind, "__new__").__func__, call).values())
        )
    is_stock = special(kind, "__new__") is object.__new__ and special(kind, "__del__") is MISSING
    if type(kind) not in (type, ABCMeta) or not is_stock or inspect.isabstract(kind):
        raise unmodelled(f"{kind.__name__}()")
    initialise = special(kind, "__init__")
    if stock.is_plain_dataclass(kind):
        return path.allocate(record(kind, _arguments(path, initialise, call)))
    instance = path.allocate(Record(kind))
    if initialise is object.__init__ and not call.args and not call.keywords:
        return instance
    if type(initialise) is not FunctionType:
        raise unmodelled(f"{kind.__name__}() with these arguments")
    method = lift(path, initialise, trusted=is_model(kind))
    return Invoke(Const(initialised), (instance, method, *call.args), call.keywords)


def _arguments(path: Path, generated: FunctionType, call: Invoke) -> dict[str, Value]:
    """What a generated constructor is given for each field."""
    instance, *fields = stock.parameters(generated).values()
    try:
        given = inspect.Signature([instance, *fields]).bind(NONE, *call.args, **call.keywords)
    except TypeError as error:
        raise raises("TypeError", str(error)) from None
    return {p.name: given.arguments.get(p.name) or _default(path, generated, p) for p in fields}


def _default(path: Path, generated: FunctionType, parameter: inspect.Parameter) -> Value:
    if not stock.has_factory(parameter):
        return lift(path, parameter.default)
    cells = zip(generated.__code__.co_freevars, generated.__closure__ or (), strict=True)
    if not any(
        name.strip("_").endswith(f"dflt_{parameter.name}") and cell.cell_contents is dict
        for name, cell in cells
    ):
        raise unmodelled("a default_factory other than dict")
    site = Site((parameter.name, *((frame.code, frame.position) for frame in path.frames)))
    return path.allocate(record(Dict, {"_blank": Const(True), "_site": Const(site)}))
