"""What each operation of the intermediate form does. Containers hand over to the library."""

import sys
from collections.abc import Callable
from enum import Enum
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn import live, objects
from plyproof.proofs.horn.objects import model_method
from plyproof.proofs.library import (
    hooks,
    observing,
    primitives,
    runs,
    scores,
    selections,
    sequences,
    showing,
    tables,
    trees,
)
from plyproof.proofs.logic.clauses import Goal, Lap
from plyproof.proofs.logic.games import CEILING
from plyproof.proofs.logic.terms import FALSE, MINUS_INF, Term, and_, eq, le, lt, not_, or_, times
from plyproof.proofs.source.ir import Code
from plyproof.proofs.source.statements import lower
from plyproof.proofs.symbols import clock, comparing, generated, numbers
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    IMPORTED,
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
    condition,
    describe,
    flag,
    is_text,
    raises,
    sort_of,
    tuple_items,
    tuple_of,
)

# The special methods that a solver may define, each with the model that checks its result.
_OWN = dict.fromkeys(("__getitem__", "__setitem__", "__delitem__", "__neg__")) | {
    "__contains__": hooks.answer,
    "__bool__": hooks.truth,
    "__len__": hooks.size,
}


def _model(function: object) -> Callable[..., Invoke]:
    return lambda path, *args: Invoke(Const(function), args)


def _method(path: Path, name: str, what: str, owner: Value, *args: Value) -> Invoke:
    if call := model_method(path, name, owner, *args):
        return call
    if name in _OWN and (method := hooks.own_method(path, owner, name)):
        check = _OWN[name]
        return Invoke(Const(check), (method, *args)) if check else Invoke(method, args)
    if owner == NONE or numbers.as_number(owner):
        raise raises("TypeError", f"{what} {describe(owner)}")
    raise unmodelled(f"{what} {describe(path.contents(owner))}")


def _kind(path: Path, value: Value) -> object:
    contents = path.contents(value)
    return contents.kind if isinstance(contents, Record) else None


# Variables and functions.


def load_global(path: Path, name: str) -> Value:
    names, builtins = path.frames[-1].code.namespace
    holder = names if live.holds_name(path, names, name) else builtins
    return live.read(path, holder, name, trusted=path.in_model)


def store_global(path: Path, value: Value, name: str) -> None:
    live.write(path, path.frames[-1].code.namespace.globals, name, value)


def load_cell(path: Path, cell: Value) -> Value:
    if isinstance(cell, Const):
        return live.read(path, cell.obj, "variable")
    assert isinstance(cell, Ref)
    if not path.heap[cell.address].items:
        raise raises("NameError", "a variable is read before it is set")
    return path.heap[cell.address].items[0]


def store_cell(path: Path, cell: Value, value: Value) -> None:
    if isinstance(cell, Const):
        return live.write(path, cell.obj, "variable", value)
    assert isinstance(cell, Ref)
    return path.overwrite(cell, Record(Form.CELL, (value,)))


def make_function(path: Path, *parts: Any) -> Value:
    """A closure: its cells, and then its defaults under the names of their parameters."""
    *values, (code, defaults) = parts
    return Record(code, tuple(values), (*code.free, *defaults))


def import_module(path: Path, name: str) -> Value:
    modules: Any = path.frames[-1].code.namespace.builtins.get(IMPORTED, sys.modules)
    if "." in name or name not in modules or name not in sys.stdlib_module_names:
        raise unmodelled(f"an import of {name} inside a function", "move it to the top")
    return live.lift(path, modules[name])


def call(path: Path, callee: Value, args: Record, *parts: Any) -> Invoke:
    *values, names = parts
    pairs: list[tuple[str, Value]] = []
    for name, value in zip(names, values, strict=True):
        if name is None and _kind(path, value) is not Form.KEYWORDS:
            raise unmodelled("** on anything but a function's own keywords")
        pairs += [(name, value)] if name else value.fields.items()
    if len(dict(pairs)) < len(pairs):
        raise raises("TypeError", "a keyword is given twice")
    return Invoke(callee, args.items, dict(pairs))


# Truth.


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
    if isinstance(_kind(path, value), Code):
        return Const(True)
    has_only_size = kind and special(kind, "__bool__") is MISSING
    if has_only_size and (size := hooks.own_method(path, value, "__len__")):
        return Invoke(Const(hooks.has_size), (size,))
    return _method(path, "__bool__", "the truth of", value)


def contains(path: Path, item: Value, container: Value) -> Outcome:
    if (items := tuple_items(container)) is not None:
        return flag(or_(*(comparing.equal(path, item, other) for other in items)))
    return _method(path, "__contains__", "`in` on", container, item)


def equal(path: Path, left: Value, right: Value) -> Outcome:
    for one, other in ((left, right), (right, left)):
        if one == Const(0) and clock.is_seconds(other):
            return flag(not_(clock.is_nonzero(path, other)))
        kind = path.class_of(other)
        if one == NONE and kind and (tuple_items(other) is not None or compares_by_identity(kind)):
            return Const(other == NONE)
    return flag(comparing.equal(path, left, right))


def _order(strict: bool, flipped: bool) -> Callable[..., Outcome]:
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
        return _method(path, "__neg__", "the negation of", value)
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


# Tuples, and the way to the other containers.


def make_tuple(path: Path, *parts: Any) -> Value:
    *values, starred = parts
    items: list[Value] = []
    for value, spread in zip(values, starred, strict=True):
        if (more := tuple_items(value) if spread else (value,)) is None:
            raise unmodelled(f"* on {describe(path.contents(value))}")
        items += more
    return tuple_of(*items)


def _constant(path: Path, index: Value) -> int:
    term = numbers.integer(path, index)
    if not isinstance(term, int):
        raise unmodelled("an index into a tuple that is not a constant")
    return term


def _counter(owner: Value, key: Value) -> tuple[dict[str, object], str] | None:
    if isinstance(owner, Const) and isinstance(key, Const):
        return (owner.obj, key.obj) if (type(owner.obj), type(key.obj)) == (dict, str) else None
    return None


def set_item(path: Path, owner: Value, key: Value, value: Value) -> Outcome | None:
    if counter := _counter(owner, key):
        live.write(path, *counter, value)
        return NONE
    return _method(path, "__setitem__", "an assignment into", owner, key, value)


def get_item(path: Path, owner: Value, key: Value) -> Outcome:
    if counter := _counter(owner, key):
        return live.read(path, *counter)
    if (items := tuple_items(owner)) is None:
        return _method(path, "__getitem__", "a subscript of", owner, key)
    if not -len(items) <= (index := _constant(path, key)) < len(items):
        raise raises("IndexError", "the tuple is too short")
    return items[index]


def get_slice(path: Path, owner: Value, *bounds: Value) -> Outcome:
    if (items := tuple_items(owner)) is None:
        return _method(path, "_slice", "a slice of", owner, *bounds)
    start, stop, step = (None if bound == NONE else _constant(path, bound) for bound in bounds)
    if step == 0:
        raise raises("ValueError", "a step of 0")
    return tuple_of(*items[start:stop:step])


def length(path: Path, owner: Value) -> Outcome:
    if (items := tuple_items(owner)) is None:
        return _method(path, "__len__", "len() of", owner)
    return numbers.literal(path, len(items))


def iterate(path: Path, source: Value) -> Outcome:
    if _kind(path, source) is Form.GENERATOR:
        return source
    if (items := tuple_items(source)) is not None:
        return Invoke(Const(runs.walk_tuple), (tuple_of(*items),))
    return _method(path, "__iter__", "a loop over", source)


def unpack(path: Path, source: Value, count: Value) -> Outcome:
    if source == NONE or numbers.as_number(source):
        raise raises("TypeError", f"{describe(source)} is unpacked")
    if (items := tuple_items(source)) is None:
        return Invoke(Const(sequences.unpack), (source, count))
    if len(items) != _constant(path, count):
        raise raises("ValueError", "the wrong number of values to unpack")
    return source


def add(path: Path, left: Value, right: Value) -> Outcome:
    lefts, rights = tuple_items(left), tuple_items(right)
    if lefts is not None and rights is not None:
        return tuple_of(*lefts, *rights)
    if is_text(left) and is_text(right):
        return Record(Form.TEXT)
    return model_method(path, "_plus", left, right) or numbers.add(path, left, right)


def _or_of_times(sign: str, operation: Callable[..., Outcome]) -> Callable[..., Outcome]:
    def run(path: Path, left: Value, right: Value) -> Outcome:
        if clock.is_seconds(left) or clock.is_seconds(right):
            return clock.combine(path, left, sign, right)
        return operation(path, left, right)

    return run


def add_in_place(path: Path, left: Value, right: Value) -> Outcome:
    return model_method(path, "_extended", left, right) or add(path, left, right)


def multiply(path: Path, left: Value, right: Value) -> Outcome:
    if not is_text(left):
        return numbers.multiply(path, left, right)
    path.require(le(0, numbers.integer(path, right)), "may repeat text a negative number of times")
    return Record(Form.TEXT)


def repeat_or_multiply(path: Path, left: Value, right: Value) -> Outcome:
    return model_method(path, "_times", left, right) or multiply(path, left, right)


def is_instance(path: Path, value: Value, kinds: Value) -> Value:
    """For None, tuples and the solver's own classes."""
    kind = path.class_of(value) or (int if numbers.as_number(value) else None)
    wanted = kinds.obj if isinstance(kinds, Const) and type(kinds.obj) is type else None
    if (
        wanted
        and kind
        and not is_model(kind)
        and special(kind, "__class__") is vars(object)["__class__"]
    ):
        if not (numbers.as_number(value) and wanted.__module__ in ("builtins", "fractions")):
            return Const(issubclass(kind, wanted))
        if wanted is tuple:
            return Const(False)
    raise unmodelled("this isinstance()")


def attribute(path: Path, owner: Value, name: Value) -> Outcome:
    """`getattr`, also for the library, which must not lend its access to private names."""
    text = name.obj if isinstance(name, Const) else None
    if type(text) is not str or not text.isidentifier() or text.startswith("_"):
        raise unmodelled("an attribute that is not named by a plain constant")
    return objects.get_attribute(path, owner, text)


def before_return(path: Path, result: Value) -> Invoke | None:
    root = tuple_of(result, path.activation.objects)
    return trees.tidying(path, root, trees.Owned, trees.Visited) if len(path.frames) == 1 else None


def after_lap(path: Path) -> Invoke | None:
    return trees.tidying(
        path,
        tuple_of(*path.frames[-1].live_locals().values(), path.activation.objects),
        trees.Owned,
    )


# The end of a `while` loop.


def snapshot(path: Path, names: tuple[str, ...]) -> Value:
    """The variables that could measure progress."""
    found = {}
    for name in names:
        value = path.contents(path.frames[-1].locals.get(name, Const(MISSING)))
        if isinstance(value, Record) and value.kind is Form.CELL and value.items:
            value = value.items[0]
        if _kind(path, value) is sequences.List:  # how many items have been taken from each end
            run = path.fields(value)["_run"]
            found[f"{name}.end.before"] = path.fields(run).get("_end", NONE)
            name, value = f"{name}.start", path.fields(run).get("_start", Const(0))
        if value == NONE or ((number := numbers.as_number(value)) and sort_of(number) == "Int"):
            found[f"{name}.before"] = value
    return Record(Form.BUNDLE, tuple(found.values()), tuple(found))


def lap(path: Path, before: Record, after: Record) -> None:
    """A whole number cannot rise for ever while it is under the ceiling."""

    def level(value: Value, sign: int) -> Term:
        return MINUS_INF if value == NONE else times(sign, numbers.number(value).term)

    found = Lap(path.clause(Goal(FALSE, "may go round this loop for ever")), {}, {})
    for name in (name for name in before.names if name in after.names):
        for sign in (1, -1):
            old, new = level(before.fields[name], sign), level(after.fields[name], sign)
            measure = name.removesuffix(".before"), sign
            found.holds[measure] = le(old, new)
            found.gains[measure] = and_(lt(old, new), le(old, CEILING))
    path.translation.system.laps.append(found)


# Each takes the path, the operands, and then the instruction's detail if it has one.
OPERATIONS: dict[str, Callable[..., Outcome | None]] = {
    "load_global": load_global,
    "store_global": store_global,
    "cell": lambda path, *contents: path.allocate(Record(Form.CELL, contents)),
    "load_cell": load_cell,
    "store_cell": store_cell,
    "function": make_function,
    "import": import_module,
    "call": call,
    "getattr": objects.get_attribute,
    "setattr": objects.set_attribute,
    "require": lambda path, test, risk: path.require(condition(test), risk),
    "truth": truth,
    "not": lambda path, test: flag(not_(condition(test))),
    "is": lambda path, left, right: flag(comparing.identical(path, left, right)),
    "eq": equal,
    "in": contains,
    "lt": _order(strict=True, flipped=False),
    "le": _order(strict=False, flipped=False),
    "gt": _order(strict=True, flipped=True),
    "ge": _order(strict=False, flipped=True),
    "neg": negate,
    "context": context_method,
    "will_finish": will_finish,
    "pos": lambda path, value: numbers.negate(path, numbers.negate(path, value)),
    "add": _or_of_times("+", add),
    "iadd": _or_of_times("+", add_in_place),
    "sub": _or_of_times("-", numbers.subtract),
    "mul": _or_of_times("*", repeat_or_multiply),
    "imul": _or_of_times("*", multiply),
    "div": clock.divide,
    "floordiv": numbers.floor_divide,
    "mod": lambda path, a, b: (showing.percent if is_text(a) else numbers.modulo)(path, a, b),
    "pow": numbers.power,
    "lshift": numbers.shift_left,
    "rshift": numbers.shift_right,
    "xor": numbers.exclusive_or,
    "text": _model(observing.show),
    "format": showing.formatted,
    "super": objects.inherited,
    "tuple": make_tuple,
    "getitem": get_item,
    "getslice": get_slice,
    "setitem": set_item,
    "delitem": lambda path, *args: _method(path, "__delitem__", "del on", *args),
    "delete_from": lambda path, *args: _method(path, "_delete_from", "del on", *args),
    "iter": iterate,
    "unpack": unpack,
    "unpack_head": _model(sequences.unpack_head),
    "list": _model(sequences.display),
    "splice": _model(sequences.splice),
    "collect": _model(sequences.collect),
    "selected": _model(selections.selected),
    "dict": _model(tables.dict_display),
    "dict_comprehension": _model(scores.dict_comprehension),
    "distinct_moves": _model(scores.distinct_moves),
    "scores": _model(scores.Scores),
    "holds": lambda path, *args: _method(path, "_holds", "`try` around a subscript of", *args),
    "snapshot": snapshot,
    "before_return": before_return,
    "after_lap": after_lap,
    "lap": lap,
}
BUILTINS = {
    "builtins.getattr": primitives.Primitive(attribute),
    "builtins.type": hooks.type_of,
    "builtins.len": primitives.Primitive(length),
    "builtins.iter": primitives.Primitive(iterate),
    "builtins.isinstance": primitives.Primitive(is_instance),
}
