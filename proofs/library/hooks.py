"""The special methods of the solver's own classes, and what Python demands of their results.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from types import FunctionType
from typing import Any, TypeVar

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.primitives import Primitive, integer, is_a, refuse
from plyproof.proofs.library.storing import new_site, set_field
from plyproof.proofs.library.trials import begin_trial, leave_trial
from plyproof.proofs.symbols import generated
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import MISSING, Namespace, is_model, is_ordinary, special
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Invoke,
    Record,
    Ref,
    Value,
    instance_of,
    record,
    tuple_of,
)

T = TypeVar("T")


def own_method(path: Path, owner: Value, name: str) -> Value | None:
    """The method, bound, if the owner's class is the solver's and has one of its own."""
    kind = path.class_of(owner)
    if not kind or not is_ordinary(kind):
        return None
    if (found := special(kind, name)) is vars(object).get(name, MISSING):
        return None
    if type(found) is not FunctionType or is_model(found):
        raise unmodelled(f"the {name} of {instance_of(kind)}")
    return Record(Form.METHOD, (Const(found), owner))


hook = Primitive(lambda path, owner, name: own_method(path, owner, name.obj) or NONE)


@Primitive
def printed_fields(path: Path, owner: Value) -> Value:
    """Their names, if `repr` is the one that `dataclass` writes."""
    kind = path.class_of(owner)
    if kind and generated.prints_its_fields(kind):
        return tuple_of(*map(Const, generated.field_names(kind)))
    return NONE


@Primitive
def type_of(path: Path, owner: Value) -> Value:
    if (kind := path.class_of(owner)) and is_ordinary(kind) and kind is not Namespace:
        return Const(kind)
    raise unmodelled("type() of anything but an instance of the solver's own")


@Primitive
def _replaced(path: Path, original: Value, changes: Record) -> Invoke:
    kind = path.class_of(original) if isinstance(original, Ref) else None
    fields = generated.initialised_fields(kind) if kind and is_ordinary(kind) else None
    names = tuple(field.name for field in fields or () if field.is_given)
    held = path.fields(original)
    if not kind or not names or names != generated.field_names(kind) or set(names) - held.keys():
        raise unmodelled("replace(), other than of a plain dataclass")
    return Invoke(
        Const(kind), (), {n: path.read_field(original, n) for n in names} | changes.fields
    )


@Primitive
def instance_with(path: Path, fields: Record) -> Value:
    if any(name.startswith("__") for name in fields.names):
        raise unmodelled("a namespace with a special name")
    return path.allocate(record(Namespace, dict(sorted(fields.fields.items()))))


def replace(original: Any, /, **changes: Any) -> Any:
    return _replaced(original, changes)


def initialised(instance: T, initialise: Any, /, *args: Any, **keywords: Any) -> T:
    """Calling a class."""
    result = initialise(instance, *args, **keywords)
    assert result is None, "may raise TypeError: __init__ returns a value"
    return instance


def filled(instance: T, *factories: tuple[str, Any]) -> T:
    """The end of a dataclass's `__init__`."""
    if factories:
        set_field(instance, factories[0][0], factories[0][1]())
        return filled(instance, *factories[1:])
    if (finish := hook(instance, "__post_init__")) is not None:
        finish()
    return instance


def do_nothing() -> None:
    """`object.__init__`, as `super()` finds it."""


def answer(method: Any, *args: Any) -> Any:
    """Of a test, such as `<` or `in`."""
    if not is_a(result := method(*args), "truth"):
        refuse("a special method that gives anything but True or False")
    return result


def _purely(method: Any) -> Any:
    """How often `or` and `and` ask for an object's truth depends on the version of Python."""
    begin_trial(new_site())
    result = method()
    leave_trial()
    return result


def truth(method: Any) -> Any:
    return answer(_purely, method)


def size(method: Any) -> Any:
    if is_a(result := _purely(method), "count"):
        return result
    assert 0 <= integer(result) < 2**63, "may raise an error: this is no length"
    return integer(result)


def has_size(method: Any) -> Any:
    return size(method) > 0


def managed(function: Any, /, *args: Any, **keywords: Any) -> "Managed":
    """A call of a function under `contextlib.contextmanager`."""
    return Managed(function(*args, **keywords))


class Managed:
    def __init__(self, steps: Any) -> None:
        if not is_a(steps, "generator"):
            refuse("contextmanager on anything but a generator function")
        self._steps, self._is_used = steps, False

    def __enter__(self) -> Any:
        assert not self._is_used, "may enter a context manager twice"
        self._is_used = True
        for item in self._steps:
            return item
        raise RuntimeError

    def __exit__(self, *_: None) -> None:
        for _step in self._steps:
            raise RuntimeError
