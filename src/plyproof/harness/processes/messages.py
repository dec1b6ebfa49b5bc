"""What a child process sends back: plain data, held to the type that its task is declared to give.

Unpickling runs whatever the sender likes, and users' code can make its process send anything. So
a value travels as MessagePack, and the receiver builds only the records that the type names.
msgspec's own typed decoding would turn a payoff of 3 into 3.0, and takes no union of records.
"""

import dataclasses
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import msgspec

from plyproof.core.replies import is_number, plain_number

_Reader: TypeAlias = Callable[[Any], Any]

_WHOLE = range(-(2**63), 2**63)  # what MessagePack holds
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
# What MessagePack lacks travels as a list that starts with one of these names.
_SCALARS: dict[str, tuple[type, Callable[..., Any]]] = {
    "int": (int, partial(int, base=16)),
    "str": (str, lambda data: bytes.decode(data, errors="surrogatepass")),
    "Fraction": (Fraction, lambda above, below: Fraction(int(above, 16), int(below, 16))),
    "Path": (Path, Path),
}
_ACCEPTED: dict[Any, set[type]] = {
    **{kind: {kind} for kind in (NoneType, bool, str, bytes, Fraction, Path)},
    int: {int, bool},
    float: {float, int, bool, Fraction},  # as a `Payoff` is
}


class BadMessage(ValueError):
    """Bytes that are not a value of the type that was due."""


def encode(value: object) -> bytes:
    """Numbers, text, collections, enums, and records: named tuples, dataclasses and structs."""
    return msgspec.msgpack.encode(_flatten(value))


def decode(message: bytes, hint: Any) -> Any:
    """The value that was encoded, if it is of the type `hint`. `Any` admits no records."""
    try:
        return _reader(hint)(msgspec.msgpack.decode(message))
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise BadMessage(str(error)[:200]) from None
    except msgspec.DecodeError as error:
        raise BadMessage(str(error)) from None


@cache
def _returned(function: Callable[..., Any]) -> Any:
    hint = get_type_hints(function).get("return", Any)
    return get_args(hint)[0] if get_origin(hint) in (Iterator, Generator) else hint


def result_type(task: Callable[..., Any]) -> Any:
    """The type that a function is declared to return, or a generator to yield."""
    while isinstance(task, partial):
        task = task.func
    return _returned(getattr(task, "__func__", task))


def _flatten(value: Any) -> Any:
    kind: Any = type(value)
    if kind is str:
        return value if value.isascii() else ["str", value.encode(errors="surrogatepass")]
    if kind is int:
        return value if value in _WHOLE else ["int", hex(value)]
    if value is None or kind in (bool, float, bytes):
        return value
    if isinstance(value, tuple | list | set | frozenset):
        return [kind.__name__, *map(_flatten, value)]
    if isinstance(value, Mapping):
        return ["dict", [*map(_flatten, value)], [*map(_flatten, value.values())]]
    if isinstance(value, Enum):
        return [kind.__name__, value.name]
    if isinstance(value, str):
        return _flatten(str.__str__(value))
    if isinstance(value, Fraction):
        return ["Fraction", hex(value.numerator), hex(value.denominator)]
    if isinstance(value, Path):
        return ["Path", bytes(value).decode(errors="replace")]
    if is_number(value):
        return _flatten(plain_number(value))
    return [kind.__name__, *(_flatten(getattr(value, name)) for name in _fields(kind))]


@cache
def _fields(record: Any) -> tuple[str, ...]:
    if dataclasses.is_dataclass(record):
        return tuple(field.name for field in dataclasses.fields(record) if field.init)
    if names := getattr(record, "_fields", None) or getattr(record, "__struct_fields__", None):
        return tuple(names)
    raise TypeError(f"no message can hold {record}")


@cache
def _reader(hint: Any) -> _Reader:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if hint in (Any, object):
        return _plain
    if origin in (Union, UnionType) or hint in _ACCEPTED:
        members = parts or (hint,)
        scalars = set[type]().union(*(_ACCEPTED.get(member, ()) for member in members))
        return partial(_one_of, scalars, [_reader(m) for m in members if m not in _ACCEPTED])
    if origin is Literal:
        return lambda data: parts[parts.index(data)]
    if origin in (dict, Mapping):
        return partial(_mapping, *map(_reader, parts))
    if origin is tuple and parts[-1] is not ...:
        return partial(_row, [*map(_reader, parts)])
    if origin is Sequence or origin in _COLLECTIONS.values():
        return partial(_collection, tuple if origin is Sequence else origin, _reader(parts[0]))
    if issubclass(origin, Enum):
        return lambda data: origin[_items(data, origin.__name__)[0]]
    return partial(_record, origin)


def _items(data: Any, name: str | None = None) -> list[Any]:
    if type(data) is not list or (name and data[0] != name):
        raise BadMessage(f"expected {name or 'a collection'}")
    return data[1:]


def _one_of(scalars: set[type], readers: list[_Reader], data: Any) -> Any:
    if type(data) in scalars:
        return data
    if type(data) is list and data[0] in _SCALARS and _SCALARS[data[0]][0] in scalars:
        return _SCALARS[data[0]][1](*data[1:])
    problem: Exception | None = None
    for read in readers:
        try:
            return read(data)
        except ValueError as error:
            problem = problem or error
    raise problem or BadMessage(f"expected {' or '.join(sorted(s.__name__ for s in scalars))}")


def _plain(data: Any) -> Any:
    if type(data) is list and data[0] == "dict":
        return _mapping(_plain, _plain, data)
    if type(data) is list and data[0] not in _SCALARS:
        return _collection(_COLLECTIONS[data[0]], _plain, data)
    return _one_of(set[type]().union(*_ACCEPTED.values()), [], data)


def _mapping(key: _Reader, value: _Reader, data: Any) -> dict[Any, Any]:
    keys, values = _items(data, "dict")
    return dict(zip(map(key, keys), map(value, values), strict=True))


def _row(readers: Sequence[_Reader], data: Any, name: str | None = None) -> tuple[Any, ...]:
    return tuple([read(item) for read, item in zip(readers, _items(data, name), strict=True)])


def _collection(kind: type, read: _Reader, data: Any) -> Any:
    return kind(map(read, _items(data)))


def _record(record: Any, data: Any) -> Any:
    values = _row(_field_readers(record), data, record.__name__)
    if issubclass(record, tuple):
        return record(*values)
    return record(**dict(zip(_fields(record), values, strict=True)))


@cache
def _field_readers(record: Any) -> list[_Reader]:
    """Made on first use, as a record may hold its own kind."""
    hints = get_type_hints(record)
    return [_reader(hints[name]) for name in _fields(record)]
