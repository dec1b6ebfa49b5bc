"""What each operation of the intermediate form does. Containers hand over to the library."""

import sys
from collections.abc import Callable
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.horn import live, objects, progress, protocols, rejoining, stacks
from plyproof.proofs.horn.objects import model_method
from plyproof.proofs.horn.protocols import kind_of, special_method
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
from plyproof.proofs.logic.terms import le, not_
from plyproof.proofs.symbols import clock, comparing, numbers
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    IMPORTED,
    Namespace,
    is_model,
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
    condition,
    describe,
    flag,
    is_text,
    raises,
    sort_of,
    tuple_items,
    tuple_of,
)


def _model(function: object) -> Callable[..., Invoke]:
    return lambda path, *args: Invoke(Const(function), args)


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
        if name is None and kind_of(path, value) is not Form.KEYWORDS:
            raise unmodelled("** on anything but a function's own keywords")
        pairs += [(name, value)] if name else value.fields.items()
    if len(dict(pairs)) < len(pairs):
        raise raises("TypeError", "a keyword is given twice")
    return Invoke(callee, args.items, dict(pairs))


# Tuples, and the way to the other containers.


def make_tuple(path: Path, *parts: Any) -> Value:
    *values, starred = parts
    items: list[Value] = []
    for value, spread in zip(values, starred, strict=True):
        if (more := tuple_items(value) if spread else (value,)) is None:
            raise unmodelled(f"* on {describe(path.contents(value))}")
        items += more
    return tuple_of(*items)


def prefix(path: Path, first: Value, rest: Value) -> Outcome:
    """`(first, *rest)`"""
    if _is_a_line(path, tuple_of(first), rest):
        return Invoke(Const(sequences.line), (tuple_of(first), rest))
    return make_tuple(path, first, rest, (False, True))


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
    return special_method(path, "__setitem__", "an assignment into", owner, key, value)


def get_item(path: Path, owner: Value, key: Value) -> Outcome:
    if counter := _counter(owner, key):
        return live.read(path, *counter)
    if (items := tuple_items(owner)) is None:
        return special_method(path, "__getitem__", "a subscript of", owner, key)
    if not -len(items) <= (index := _constant(path, key)) < len(items):
        raise raises("IndexError", "the tuple is too short")
    return items[index]


def get_slice(path: Path, owner: Value, *bounds: Value) -> Outcome:
    if (items := tuple_items(owner)) is None:
        return special_method(path, "_slice", "a slice of", owner, *bounds)
    start, stop, step = (None if bound == NONE else _constant(path, bound) for bound in bounds)
    if step == 0:
        raise raises("ValueError", "a step of 0")
    return tuple_of(*items[start:stop:step])


def length(path: Path, owner: Value) -> Outcome:
    if (items := tuple_items(owner)) is None:
        return special_method(path, "__len__", "len() of", owner)
    return numbers.literal(path, len(items))


def iterate(path: Path, source: Value) -> Outcome:
    if kind_of(path, source) is Form.GENERATOR:
        return source
    if (items := tuple_items(source)) is not None:
        return Invoke(Const(runs.walk_tuple), (tuple_of(*items),))
    return special_method(path, "__iter__", "a loop over", source)


def unpack(path: Path, source: Value, count: Value) -> Outcome:
    if source == NONE or numbers.as_number(source):
        raise raises("TypeError", f"{describe(source)} is unpacked")
    if (items := tuple_items(source)) is None:
        return Invoke(Const(sequences.unpack), (source, count))
    if len(items) != _constant(path, count):
        raise raises("ValueError", "the wrong number of values to unpack")
    return source


def _is_a_line(path: Path, *parts: Value) -> bool:
    """Whether these tuples join into a line of play, which could grow without end."""
    kinds = [path.class_of(part) for part in parts]
    if set(kinds) - {tuple, sequences.Sequence} or sequences.Sequence in kinds:
        return set(kinds) <= {tuple, sequences.Sequence}
    items = [item for part in parts for item in tuple_items(part) or ()]
    are_moves = {*map(sort_of, items)} == {"Move"}
    if are_moves and len(items) > 2:
        path.translation.findings.need(NONE, "lines")
    return are_moves and path.translation.findings.needed(NONE, "lines")


def add(path: Path, left: Value, right: Value) -> Outcome:
    lefts, rights = tuple_items(left), tuple_items(right)
    if _is_a_line(path, left, right):
        return Invoke(Const(sequences.line), (left, right))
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
    """For None, numbers, lists, tuples and the solver's own classes."""
    if (options := tuple_items(kinds)) is not None:
        if (
            set(options) == {Const(int), Const(float)}
            and sort_of(numbers.as_number(value) or NONE) == "Int"
        ):
            return Const(True)
        return Const(any(is_instance(path, value, each) == Const(True) for each in options))
    if path.class_of(value) is sequences.List and kinds in (Const(list), Const(tuple), Const(dict)):
        return Const(kinds == Const(list))
    kind = path.class_of(value) or (int if numbers.as_number(value) else None)
    wanted = kinds.obj if isinstance(kinds, Const) and type(kinds.obj) is type else None
    if (
        wanted
        and kind
        and not is_model(kind)
        and kind is not Namespace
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
    "truth": protocols.truth,
    "not": lambda path, test: flag(not_(condition(test))),
    "is": lambda path, left, right: flag(comparing.identical(path, left, right)),
    "eq": protocols.equal,
    "in": protocols.contains,
    "lt": protocols.order(strict=True, flipped=False),
    "le": protocols.order(strict=False, flipped=False),
    "gt": protocols.order(strict=True, flipped=True),
    "ge": protocols.order(strict=False, flipped=True),
    "neg": protocols.negate,
    "context": protocols.context_method,
    "will_finish": protocols.will_finish,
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
    "and": numbers.masked,
    "xor": numbers.exclusive_or,
    "text": _model(observing.show),
    "format": showing.formatted,
    "super": objects.inherited,
    "tuple": make_tuple,
    "prefix": prefix,
    "getitem": get_item,
    "getslice": get_slice,
    "setitem": set_item,
    "delitem": lambda path, *args: special_method(path, "__delitem__", "del on", *args),
    "delete_from": lambda path, *args: special_method(path, "_delete_from", "del on", *args),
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
    "pairs": _model(scores.from_pairs),
    "scores": _model(scores.Scores),
    "holds": lambda path, *args: special_method(
        path, "_holds", "`try` around a subscript of", *args
    ),
    "snapshot": progress.snapshot,
    "before_return": before_return,
    "after_lap": after_lap,
    "as_stack": _model(sequences.as_stack),
    "descend": stacks.descend,
    "mark": rejoining.mark,
    "publish": rejoining.publish,
    "rejoin": rejoining.rejoin,
    "lap": progress.lap,
}
BUILTINS = {
    "builtins.getattr": primitives.Primitive(attribute),
    "builtins.type": hooks.type_of,
    "builtins.len": primitives.Primitive(length),
    "builtins.iter": primitives.Primitive(iterate),
    "builtins.isinstance": primitives.Primitive(is_instance),
}
