"""Whether a live class or function is as Python made it. No question runs the solver's code."""

import gc
import logging
import os
import random
import sys
from abc import ABCMeta
from collections import Counter, OrderedDict, defaultdict, namedtuple
from enum import EnumType
from functools import lru_cache
from types import BuiltinFunctionType, CellType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from plyproof.proofs.source.reading import fingerprint
from plyproof.proofs.source.statements import LIBRARY
from plyproof.spec import premises

MISSING: Any = object()
IMPORTED = "sys.modules"  # a copied function finds its own among its builtins, under this key
CACHE: Any = type(lru_cache(print))
TUPLE_FIELD: Any = type(vars(namedtuple("Pair", "first"))["first"])

IMMUTABLE_TYPE = 1 << 8
STREAMS = ("sys.stdout", "sys.stderr")
TABLES = (set, Counter, OrderedDict)
FACTORIES = (int, float, list, dict, set)  # of a defaultdict
LOGGERS = (logging.Logger, logging.RootLogger)
_HANDLERS = (logging.StreamHandler, logging.FileHandler, logging.NullHandler)
_STANDARD_LIBRARY = os.path.dirname(random.__file__)
# What a class may hold under two underscores, and yet behave as its bases do.
INERT = frozenset(
    f"__{name}__"
    for names in (
        "module qualname doc dict weakref slots match_args firstlineno static_attributes",
        "annotations annotate annotate_func annotations_cache classdictcell",
        "orig_bases parameters type_params class_getitem init_subclass",
    )
    for name in names.split()
)


class Opaque:
    """Stands for an object that the prover has not been shown. Every use of it is refused."""

    def __init__(self, name: str) -> None:
        vars(self)["name"] = name  # if it is a part of Python

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, name)

    __class__: Any = property(type)
    __eq__ = __hash__ = __bool__ = __get__ = __set__ = __setattr__ = None  # type: ignore[assignment, misc]


class Namespace:
    """Stands for a `SimpleNamespace`, as far as that behaves like a plain instance."""

    __eq__ = __hash__ = __repr__ = __copy__ = None  # type: ignore[assignment]


def is_model(thing: object) -> bool:
    if isinstance(thing, FunctionType):
        return str(thing.__globals__.get("__name__")).startswith(LIBRARY)
    kind = thing if issubclass(type(thing), type) else type(thing)
    return any(str(vars(base).get("__module__")).startswith(LIBRARY) for base in kind.__mro__)  # type: ignore[attr-defined]


def special(kind: type, name: str) -> Any:
    """A class's attribute as it is stored."""
    for base in kind.__mro__:
        if name in (names := vars(base)):
            return names[name]
    return MISSING


def is_data_descriptor(found: object) -> bool:
    return any(special(type(found), name) is not MISSING for name in ("__set__", "__delete__"))


def standard_name(obj: Any) -> str:
    """Its full name, if it is a part of Python or a premise. These cannot be reassigned."""
    if issubclass(type(obj), Opaque):
        return str(obj.name)
    if obj is sys.stdout or obj is sys.stderr:
        return STREAMS[obj is sys.stderr]
    if type(obj) is BuiltinFunctionType:
        module = obj.__self__.__name__ if type(obj.__self__) is ModuleType else "_"
        return f"{module}.{obj.__qualname__}"
    if type(obj) is type and (obj.__flags__ & IMMUTABLE_TYPE or _is_unpatched(obj)):
        return f"{obj.__module__}.{obj.__qualname__}"
    if type(obj) is FunctionType:
        module = str(obj.__globals__.get("__name__"))
        from_there = obj.__code__.co_filename.startswith(_STANDARD_LIBRARY)
        is_premise = (module, obj.__code__.co_filename) == (premises.__name__, premises.__file__)
        if is_premise or (module.partition(".")[0] in sys.stdlib_module_names and from_there):
            return f"{module}.{obj.__code__.co_qualname}"
    return ""


def _is_unpatched(kind: type) -> bool:
    """Whether it is a modelled class that could be changed, and still has only its own methods."""
    own = f"{kind.__module__}.{kind.__qualname__}."
    members = (getattr(member, "__func__", member) for member in vars(kind).values())
    return kind in (random.Random, Counter) and all(
        standard_name(member).startswith(own) for member in members if callable(member)
    )


def is_stock_random(obj: object) -> bool:
    is_plain = type(obj) is random.Random and set(vars(obj)) <= {"gauss_next"}
    return is_plain and _is_unpatched(random.Random)


def is_logging_stock() -> bool:
    """Whether every logger, handler and formatter is Python's own, so a message runs no other."""
    known = logging.root.manager.loggerDict.values()
    loggers = [logging.root, *(each for each in known if type(each) is not logging.PlaceHolder)]
    if not all(_is_bare(logger, LOGGERS) for logger in loggers):
        return False
    handlers = [handler for logger in loggers for handler in vars(logger)["handlers"]]
    return (
        logging.getLoggerClass() is logging.Logger
        and logging.getLogRecordFactory() is logging.LogRecord
        and all(_is_bare(handler, _HANDLERS) and _writes_plainly(handler) for handler in handlers)
    )


def is_known_logger(logger: object) -> bool:
    return any(logger is each for each in (logging.root, *logging.root.manager.loggerDict.values()))


def _is_bare(thing: object, kinds: tuple[type, ...]) -> bool:
    """Of one of these kinds, with no filter, and with no method but those of `logging`."""
    if type(thing) not in kinds or vars(thing).get("filters"):
        return False
    members = (member for base in type(thing).__mro__ for member in vars(base).values())
    functions = [member for member in members if type(member) is FunctionType]
    is_own = all(standard_name(function).startswith("logging.") for function in functions)
    return is_own and not any(
        hasattr(type(thing), name) and callable(own) for name, own in vars(thing).items()
    )


def _writes_plainly(handler: logging.Handler) -> bool:
    """A file that is not open yet could fail to open, and that error is not caught."""
    stream = vars(handler).get("stream")
    is_plain = (
        type(handler) is logging.NullHandler
        or type(stream).__module__ == "_io"
        or standard_name(stream) in STREAMS
    )
    formatter = handler.formatter
    return is_plain and (formatter is None or _is_bare(formatter, (logging.Formatter,)))


def is_plainly_copied(kind: type) -> bool:
    """Whether `copy.copy` makes a new instance with the same attributes, and runs no hook."""
    harmless = "init repr str eq ne lt le gt ge hash call neg replace post_init"
    harmless += " dataclass_fields dataclass_params"
    slots = (m for base in kind.__mro__ for m in vars(base).values())
    has_slots = any(type(member) is MemberDescriptorType for member in slots)
    has_no_hook = _hooks(kind) <= {f"__{name}__" for name in harmless.split()}
    return is_ordinary(kind) and not has_slots and has_no_hook


def is_empty_table(thing: Any) -> bool:
    """Whether it is an empty set, or an empty dict of one of the kinds in `collections`."""
    kind = type(thing)
    if kind is defaultdict:
        return not thing and any(thing.default_factory is made for made in FACTORIES)
    is_stock = kind is OrderedDict or (kind is Counter and _is_unpatched(kind))
    return (kind is set or (is_stock and not vars(thing))) and not thing


def behind_empty_cache(cache: Any) -> Any:
    """The function that a cache calls, or MISSING."""
    function = vars(cache).get("__wrapped__", MISSING)
    is_called = any(function is held for held in gc.get_referents(cache))
    is_bare = "cache_clear" not in vars(cache)
    return function if is_called and is_bare and not CACHE.cache_info(cache).currsize else MISSING


def compares_by_identity(kind: type) -> bool:
    return all(special(kind, name) is vars(object)[name] for name in ("__eq__", "__ne__"))


def goes_by_identity(kind: type) -> bool:
    return compares_by_identity(kind) and special(kind, "__hash__") is object.__hash__


def _hooks(kind: type) -> set[str]:
    """The special names that the class and its bases set, apart from those built in."""
    own = (base for base in kind.__mro__ if not base.__flags__ & IMMUTABLE_TYPE)
    return {name for base in own for name in vars(base) if name[:2] == "__" == name[-2:]} - INERT


def _behaviour(kind: type, name: str) -> object:
    found = special(kind, name)
    function = found.__func__ if type(found) in (staticmethod, classmethod) else found
    if type(function) is FunctionType:
        return type(found), fingerprint(function.__code__)
    return id(found)


@lru_cache(maxsize=64)
def _stock_tuple(fields: tuple[str, ...]) -> type:
    return namedtuple("twin", fields, rename=True)


def _is_like_a_stock_tuple(kind: type, names: set[str]) -> bool:
    twin = _stock_tuple(special(kind, "_fields"))
    return all(_behaviour(kind, name) == _behaviour(twin, name) for name in names)


def is_named_tuple(kind: type) -> bool:
    """Whether it is just as `collections.namedtuple` makes it, apart from text and methods."""
    fields = special(kind, "_fields") if issubclass(kind, tuple) else None
    if type(fields) is not tuple or type(kind) is not type or set(map(type, fields)) - {str}:
        return False
    return _is_like_a_stock_tuple(kind, _hooks(kind) - {"__repr__", "__str__"} | {"__new__"})


def replaces_as_a_tuple(kind: type) -> bool:
    """Whether `_replace` is the one that `namedtuple` made for these very fields."""
    if not is_named_tuple(kind) or not _is_like_a_stock_tuple(kind, {"_replace", "_make"}):
        return False
    fields, held = special(kind, "_fields"), dict[str, object]()
    for function in (special(kind, "_replace"), special(kind, "_make").__func__):
        held |= cells_of(function)
    return (held.get("field_names"), held.get("num_fields")) == (fields, len(fields))


def prints_as_a_tuple(kind: type) -> bool:
    return kind is tuple or _is_like_a_stock_tuple(kind, {"__repr__", "__str__"})


def is_plain_enum(kind: type) -> bool:
    """Whether each of its hooks is one that `enum` or a builtin type has under that name."""
    stock = [base for base in kind.__mro__ if is_pythons_own(base)]
    return (
        type(kind) is EnumType
        and any(special(kind, "_member_type_") is base for base in (object, int, str))
        and all(
            any(_behaviour(kind, name) == _behaviour(base, name) for base in stock)
            for name in _hooks(kind) - {"__new__", "__init__", "__new_member__"}
        )
    )


def is_pythons_own(kind: type) -> bool:
    enum = vars(sys.modules["enum"])
    return bool(kind.__flags__ & IMMUTABLE_TYPE) or enum.get(kind.__name__) is kind


def finds_members_plainly(kind: type) -> bool:
    found = special(kind, "__new__")
    maker = found.__func__ if type(found) is staticmethod else found
    return is_plain_enum(kind) and standard_name(maker) == "enum.Enum.__new__"


def is_ordinary(kind: type) -> bool:
    """Whether it is a class of the solver's, which keeps its attributes in the usual way."""
    is_bare = all(base is object or not base.__flags__ & IMMUTABLE_TYPE for base in kind.__mro__)
    usual = (special(kind, n) is vars(object)[n] for n in ("__getattribute__", "__class__"))
    return is_bare and all(usual) and not is_model(kind) and type(kind) in (type, ABCMeta)


def cells_of(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if cell != CellType()}
