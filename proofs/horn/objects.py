"""Attributes and instances, for classes that leave Python's object protocol as it is."""

from abc import ABCMeta
from collections.abc import Mapping
from enum import Enum, EnumType
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn import live
from plyproof.proofs.horn.live import lift
from plyproof.proofs.library.hooks import do_nothing, type_of
from plyproof.proofs.library.observing import STREAM_METHODS
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.library.showing import TEXT_METHODS
from plyproof.proofs.library.tables import update
from plyproof.proofs.symbols import stock
from plyproof.proofs.symbols.numbers import as_number
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    MISSING,
    is_data_descriptor,
    is_model,
    is_named_tuple,
    special,
)
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Invoke,
    Outcome,
    Record,
    Ref,
    Value,
    describe,
    instance_of,
    is_text,
    raises,
)


def model_method(path: Path, name: str, owner: Value, *args: Value) -> Invoke | None:
    """A call of the method, if `owner` is one of the library's objects and has it."""
    kind = path.class_of(owner)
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
    kind = path.class_of(owner)
    if owner == NONE:
        raise raises("AttributeError", f"None has no `{name}`")
    if name in TEXT_METHODS and is_text(owner):
        return Record(Form.METHOD, (Const(TEXT_METHODS[name]), owner))
    if name == "update" and kind is dict:  # of counters
        return Record(Form.METHOD, (Const(update), owner))
    if name == "__class__" and kind and stock.is_ordinary(kind):
        return type_of.run(path, owner) or NONE
    if (
        name in STREAM_METHODS
        and isinstance(owner, Const)
        and stock.standard_name(owner.obj) in stock.STREAMS
    ):
        return Const(STREAM_METHODS[name])
    if name == "__name__" and isinstance(owner, Const) and kind in (type, ABCMeta, FunctionType):
        return Record(Form.TEXT)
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
            return path.read_field(owner, name)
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
    kind = path.class_of(instance)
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
    return live.read(path, next(base for base in kind.__mro__ if name in vars(base)), name)


def _is_class_counter(kind: Any, name: str) -> bool:
    """Whether it is a number of the class's own. Python's hooks have names that end in `_`."""
    is_open = type(kind) in (type, ABCMeta) and stock.is_ordinary(kind)
    return is_open and type(vars(kind).get(name)) in (int, float) and not name.endswith("_")


def set_attribute(path: Path, owner: Value, value: Value, name: str) -> None:
    # Anything but a number could be a descriptor, which a class would not hand back as it is.
    if isinstance(owner, Const) and _is_class_counter(owner.obj, name) and as_number(value):
        return live.write(path, owner.obj, name, value)
    kind = path.class_of(owner)
    if kind and special(kind, "__setattr__") is object.__setattr__ and not name.startswith("__"):
        found, allowed = special(kind, name), path.in_model or not is_model(kind)
        is_plain = not is_data_descriptor(found) and kind.__dictoffset__
        if allowed and isinstance(owner, Ref) and (is_plain or _is_slot(found, name)):
            return path.set_field(owner, name, path.link(kind, name, value))
        is_instance = kind is not ModuleType and not issubclass(kind, Enum)
        if allowed and is_plain and is_instance and (names := _own_names(owner)) is not None:
            return live.write(path, names, name, value)
    raise unmodelled(f"an assignment to `.{name}` of {describe(path.contents(owner))}")
