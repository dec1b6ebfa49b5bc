"""The methods that `dataclass` writes. Each is known by its code being that of a twin's."""

import dataclasses
from collections.abc import Mapping
from functools import lru_cache
from inspect import Parameter, signature
from types import FunctionType, MemberDescriptorType
from typing import Any, NamedTuple

from plyproof.proofs.source.reading import fingerprint
from plyproof.proofs.symbols.stock import MISSING, cells_of, is_data_descriptor, special


class Field(NamedTuple):
    name: str
    is_given: bool = True  # to `__init__`
    by_keyword: bool = False
    has_factory: bool = False


def field_names(kind: type) -> tuple[str, ...]:
    fields = special(kind, "__dataclass_fields__")
    return tuple(fields) if type(fields) is dict else ()


def parameters(function: FunctionType) -> Mapping[str, Parameter]:
    """Those of its code, whatever it says that it wraps. No annotation is evaluated."""
    bare = FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
    bare.__kwdefaults__ = function.__kwdefaults__
    return signature(bare).parameters


def factory(initialise: FunctionType, name: str) -> Any:
    spellings = f"_dflt_{name}", f"__dataclass_dflt_{name}__"
    return next((held for cell, held in cells_of(initialise).items() if cell in spellings), MISSING)


def is_left_to_factory(parameter: Parameter) -> bool:
    return repr(type(parameter.default)) == "<class 'dataclasses._HAS_DEFAULT_FACTORY_CLASS'>"


def initialised_fields(kind: type) -> tuple[Field, ...] | None:
    """Those that `__init__` sets, if that and a call of `__post_init__` are all that it does."""
    initialise = special(kind, "__init__")
    if not field_names(kind) or type(initialise) is not FunctionType:
        return None
    given = parameters(initialise)
    fields = tuple(
        Field(name, True, p.kind is p.KEYWORD_ONLY, is_left_to_factory(p))
        if (p := given.get(name))
        else Field(name, is_given=False, has_factory=True)
        for name in field_names(kind)
        if name in given or factory(initialise, name) is not MISSING
    )
    finishes = special(kind, "__post_init__") is not MISSING
    is_open = special(kind, "__setattr__") is object.__setattr__
    twins = (_twin(fields, finishes, frozen=frozen) for frozen in (True, not is_open))
    is_plain = _are_stored(kind, [field.name for field in fields])
    return fields if is_plain and any(_is_like(kind, twin, "__init__") for twin in twins) else None


def compared_fields(kind: type, name: str) -> tuple[str, ...] | None:
    """Those that a method such as `__lt__` compares as a tuple. They must be the first ones."""
    names = field_names(kind)
    for some in (names[:size] for size in range(len(names), 0, -1)):
        if _is_like(kind, _twin(tuple(map(Field, some)), order=True), name):
            return some if _are_stored(kind, [*some]) else None
    return None


def prints_its_fields(kind: type) -> bool:
    names = field_names(kind)
    return bool(names) and _is_like(kind, _twin(tuple(map(Field, names))), "__repr__")


def _are_stored(kind: type, names: list[str]) -> bool:
    found = (special(kind, name) for name in names)
    return all(type(each) is MemberDescriptorType or not is_data_descriptor(each) for each in found)


def _is_like(kind: type, twin: type, name: str) -> bool:
    def spelling(method: Any) -> object:
        if type(method) is not FunctionType:
            return None
        wrapped = cells_of(method).get("user_function")  # as `__repr__` guards against cycles
        return fingerprint(method.__code__), spelling(wrapped)

    return spelling(special(kind, name)) == spelling(special(twin, name))


@lru_cache(maxsize=256)
def _twin(fields: tuple[Field, ...], finishes: bool = False, **options: Any) -> type:
    specifications = []
    for name, is_given, by_keyword, has_factory in fields:
        default: dict[str, Any] = {"default_factory": dict} if has_factory else {"default": None}
        field = dataclasses.field(init=is_given, kw_only=by_keyword, **default)
        specifications.append((name, object, field))
    hooks = {"__post_init__": print} if finishes else {}
    return dataclasses.make_dataclass("twin", specifications, namespace=hooks, **options)
