"""Truth, comparison and `with`, which hand over to a model or to the solver's own methods."""

from collections.abc import Callable
from enum import Enum

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn.objects import model_method
from plyproof.proofs.library import (
    hooks,
)
from plyproof.proofs.logic.terms import eq, not_, or_
from plyproof.proofs.source.ir import Code
from plyproof.proofs.source.statements import lower
from plyproof.proofs.symbols import clock, comparing, generated, numbers
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    MISSING,
    compares_by_identity,
    is_model,
    is_ordinary,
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
    Symbol,
    Value,
    describe,
    flag,
    raises,
    tuple_items,
    tuple_of,
)

# The special methods that a solver may define, each with the model that checks its result.
_OWN = dict.fromkeys(("__getitem__", "__setitem__", "__delitem__", "__neg__")) | {
    "__contains__": hooks.answer,
    "__bool__": hooks.truth,
    "__len__": hooks.size,
}


def special_method(path: Path, name: str, what: str, owner: Value, *args: Value) -> Invoke:
    if call := model_method(path, name, owner, *args):
        return call
    if name in _OWN and (method := hooks.own_method(path, owner, name)):
        check = _OWN[name]
        return Invoke(Const(check), (method, *args)) if check else Invoke(method, args)
    if owner == NONE or numbers.as_number(owner):
        raise raises("TypeError", f"{what} {describe(owner)}")
    raise unmodelled(f"{what} {describe(path.contents(owner))}")


def kind_of(path: Path, value: Value) -> object:
    contents = path.contents(value)
    return contents.kind if isinstance(contents, Record) else None


def truth(path: Path, value: Value) -> Outcome:
    if isinstance(value, Symbol):
        if comparing.is_token(value):
            return path.fresh("bool", "truthy")
        return value if value.kind == "bool" else flag(not_(eq(value.term, 0)))
    if isinstance(value, Const) and (value == NONE or isinstance(value.obj, int | str | Enum)):
        return Const(bool(value.obj))
    if (items := tuple_items(value)) is not None:
        return Const(bool(items))
    if clock.is_seconds(value):
        return flag(clock.is_nonzero(path, value))
    kind = path.class_of(value)
    if (
        kind
        and not is_model(kind)
        and special(kind, "__bool__") is special(kind, "__len__") is MISSING
    ):
        return Const(True)
    if isinstance(kind_of(path, value), Code):
        return Const(True)
    has_only_size = kind and special(kind, "__bool__") is MISSING
    if has_only_size and (size := hooks.own_method(path, value, "__len__")):
        return Invoke(Const(hooks.has_size), (size,))
    return special_method(path, "__bool__", "the truth of", value)


def contains(path: Path, item: Value, container: Value) -> Outcome:
    if (items := tuple_items(container)) is not None:
        return flag(or_(*(comparing.equal(path, item, other) for other in items)))
    return special_method(path, "__contains__", "`in` on", container, item)


def equal(path: Path, left: Value, right: Value) -> Outcome:
    for one, other in ((left, right), (right, left)):
        if one == Const(0) and clock.is_seconds(other):
            return flag(not_(clock.is_nonzero(path, other)))
        kind = path.class_of(other)
        if one == NONE and kind and (tuple_items(other) is not None or compares_by_identity(kind)):
            return Const(other == NONE)
    return flag(comparing.equal(path, left, right))


def order(strict: bool, flipped: bool) -> Callable[..., Outcome]:
    names = ("__lt__", "__gt__") if strict else ("__le__", "__ge__")

    def compare(path: Path, left: Value, right: Value) -> Outcome:
        pair = (right, left) if flipped else (left, right)
        if any(map(clock.is_seconds, pair)):
            return clock.precedes(path, *pair, strict)
        if (kind := path.class_of(left)) and kind is path.class_of(right) and is_ordinary(kind):
            if fields := generated.compared_fields(kind, names[flipped]):
                return compare(path, *(_tuple_of(path, side, fields) for side in (left, right)))
            if method := hooks.own_method(path, left, names[flipped]):
                return Invoke(Const(hooks.answer), (method, right))
            if method := hooks.own_method(path, right, names[not flipped]):
                return Invoke(Const(hooks.answer), (method, left))
        return flag(comparing.precedes(path, *pair, strict))

    return compare


def _tuple_of(path: Path, instance: Value, names: tuple[str, ...]) -> Value:
    if set(names) - (held := path.fields(instance)).keys():
        raise unmodelled("a comparison of dataclasses that were not made in the search")
    return tuple_of(*(held[name] for name in names))


def negate(path: Path, value: Value) -> Outcome:
    if isinstance(value, Ref):
        return special_method(path, "__neg__", "the negation of", value)
    return numbers.negate(path, value)


def context_method(path: Path, manager: Value, name: str) -> Value:
    if path.class_of(manager) is hooks.Managed:
        return Record(Form.METHOD, (Const(special(hooks.Managed, name)), manager))
    if method := hooks.own_method(path, manager, name):
        return method
    raise unmodelled(f"`with` on {describe(path.contents(manager))}")


def will_finish(path: Path) -> None:
    """A generator that is dropped runs its `finally` at any time. A context manager's never is."""
    steps = (lower(special(hooks.Managed, name)) for name in ("__enter__", "__exit__"))
    if path.frames[-2].code not in steps:
        raise unmodelled("`try` or `with` in a generator")
