"""What a variable can hold while the source runs on symbols."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Literal, NamedTuple, TypeAlias

from plyproof.proofs.claims import Doubt
from plyproof.proofs.logic.terms import FALSE, TRUE, Sort, Term
from plyproof.spec.game import CHANCE, MAX, MIN

# An "int" or a "float" is a whole number or infinite; only a "float" can be a finite float.
# A "real" is a number of the domain's kind, and a "mixed" is a "real" or a "float".
# A "count" is an "int" that has only ever gone up by one at a time, from a small start.
# Who moves in a state is always known.
Kind: TypeAlias = Literal[
    "bool",
    "int",
    "count",
    "float",
    "real",
    "mixed",
    "max_state",
    "min_state",
    "chance_state",
    "move",
    "order",
]
SORTS: dict[Kind, Sort] = {
    "bool": "Bool",
    "int": "Int",
    "count": "Int",
    "float": "Int",
    "real": "Real",
    "mixed": "Real",
    "max_state": "State",
    "min_state": "State",
    "chance_state": "State",
    "move": "Move",
    "order": "Order",
}
MOVERS: dict[Kind, int] = {"max_state": MAX, "min_state": MIN, "chance_state": CHANCE}


class Symbol(NamedTuple):
    """A value that is known only as a term."""

    kind: Kind
    term: Term


class Const:
    """A Python object that is known: None, a flag, a function, a module..."""

    __slots__ = ("_key", "label", "obj")

    def __init__(self, obj: Any, label: str = "") -> None:
        self.obj = obj
        self.label = label  # its name in the last shape that it was a part of
        self._key = (type(obj), obj) if type(obj) in (int, str, Site) else id(obj)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


class Site(NamedTuple):
    """Where a table was made: the stack of calls, or the identity of a live dict."""

    origin: object


class Ref(NamedTuple):
    """The address of a record that can change."""

    address: int


class Form(Enum):
    """The kinds of record that are neither an instance of a class nor a closure over a `Code`."""

    CELL = "variable"
    METHOD = "method"
    GENERATOR = "generator"
    KEYWORDS = "**keywords"
    TEXT = "formatted string"
    SECONDS = "fraction or a time"
    BUNDLE = "bundle"


class Record(NamedTuple):
    """Anything with parts. A tuple's parts have no names."""

    kind: Any
    items: tuple["Value", ...] = ()
    names: tuple[str, ...] = ()
    # A table holds a copy, so the original must not change. This is then its site.
    frozen: "bool | Value" = False

    @property
    def fields(self) -> dict[str, "Value"]:
        return dict(zip(self.names, self.items, strict=False))

    def having(self, name: str, value: "Value") -> "Record":
        return record(self.kind, dict(sorted((self.fields | {name: value}).items())))

    def without(self, *names: str) -> "Record":
        kept = {name: value for name, value in self.fields.items() if name not in names}
        return record(self.kind, dict(sorted(kept.items())))._replace(frozen=self.frozen)


Value: TypeAlias = Symbol | Const | Ref | Record


class Invoke(NamedTuple):
    """An operation's answer, when that is whatever this call returns."""

    callee: Value
    args: tuple[Value, ...] = ()
    keywords: Mapping[str, Value] = {}


class Recall(NamedTuple):
    """An operation's answer, when that is any entry ever stored under this key."""

    site: Value
    key: Value | None  # None asks for any key instead
    into: "Ref | None" = None  # a stale entry, which the answer brings up to date


class Remember(NamedTuple):
    """An operation that adds an entry to those that can be recalled."""

    site: Value
    key: Value
    entry: Value


class Publish:
    """An operation that stores the edits to entries that change. They go stale."""


class Descend(NamedTuple):
    """An operation that runs a loop until the top of its stack is popped. See horn/stacks.py."""

    stack: Ref
    head: int  # the loop's position
    progress: str  # the variable that holds its measures


class Ascend:
    """The pop that ends it."""


Outcome: TypeAlias = Value | Invoke | Recall | Remember | Publish | Descend | Ascend

NONE = Const(None)


def record(kind: object, fields: Mapping[str, Value]) -> Record:
    return Record(kind, tuple(fields.values()), tuple(fields))


def tuple_of(*items: Value) -> Record:
    return Record(tuple, items)


def tuple_items(value: Value) -> tuple[Value, ...] | None:
    """The items, if it is a tuple."""
    if isinstance(value, Record) and isinstance(value.kind, type) and issubclass(value.kind, tuple):
        return value.items
    return None


def is_text(value: Value) -> bool:
    return value == Record(Form.TEXT) or (isinstance(value, Const) and type(value.obj) is str)


def flag(term: Term) -> Value:
    return Const(term == TRUE) if term in (TRUE, FALSE) else Symbol("bool", term)


def condition(value: Value) -> Term:
    """The inverse of `flag`."""
    if isinstance(value, Symbol) and value.kind == "bool":
        return value.term
    assert value in (Const(True), Const(False))
    return TRUE if value == Const(True) else FALSE


def sort_of(value: Value) -> Sort | None:
    return SORTS[value.kind] if isinstance(value, Symbol) else None


_MODELLED = {
    "List": "list",
    "Dict": "dict",
    "Scores": "dict of scores",
    "Husk": "node that may have changed since",
    "TrueHusk": "node that may have changed since",
    "Rows": "view of a dict",
    "Shown": "view of a dict",
}


def instance_of(kind: type) -> str:
    """The library's classes go by the names of what they stand for."""
    if kind.__module__.startswith(("builtins", "plyproof.proofs.library")):
        return f"a {_MODELLED.get(kind.__name__, kind.__name__.lower())}"
    return f"an instance of {kind.__name__}"


def describe(value: Value) -> str:
    """Names a value's type for a message."""
    match value:
        case Const(obj=None):
            return "None"
        case Const(obj=obj):
            return instance_of(type(obj))
        case Symbol(kind):
            return "a " + {"Int": "number", "Real": "number"}.get(SORTS[kind], SORTS[kind].lower())
        case Record(kind=Form() as form):
            return f"a {form.value}"
        case Record(type() as kind):
            return instance_of(kind)
        case Record():
            return "a function"
    return "an object"


def raises(error: str, cause: str) -> Doubt:
    return Doubt(f"may raise {error}: {cause}")
