"""What the models can do that Python cannot. Each takes the path, and then the model's values."""

from collections.abc import Callable
from functools import cached_property
from inspect import Signature, signature
from types import BuiltinFunctionType, FunctionType
from typing import Any

from plyproof.proofs.claims import Doubt, unmodelled
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Goal
from plyproof.proofs.logic.terms import (
    FALSE,
    INF,
    MINUS_INF,
    App,
    Var,
    add,
    and_,
    between,
    eq,
    ite,
    le,
    lt,
    neg,
    or_,
)
from plyproof.proofs.source.ir import Code
from plyproof.proofs.symbols import clock, numbers
from plyproof.proofs.symbols.comparing import UNORDERED, is_token
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    MISSING,
    STREAMS,
    is_ordinary,
    is_plainly_copied,
    is_stock_random,
    standard_name,
)
from plyproof.proofs.symbols.values import (
    MOVERS,
    NONE,
    SORTS,
    Const,
    Form,
    Invoke,
    Kind,
    Outcome,
    Record,
    Ref,
    Symbol,
    Value,
    condition,
    describe,
    flag,
    is_text,
    sort_of,
    tuple_items,
)


class Primitive:
    def __init__(self, run: Callable[..., Outcome | None]) -> None:
        self.run = run

    @cached_property
    def signature(self) -> Signature:
        return signature(self.run)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        raise NotImplementedError("models are translated, not run")


def _state_kind(side: Const) -> Kind:
    return next(kind for kind, mover in MOVERS.items() if mover == side.obj)


# Choice and knowledge.


@Primitive
def arbitrary(path: Path, kind: Const) -> Value:
    """Any "bool", "move", "order" or "count", or any finite "int"."""
    symbol = path.fresh(kind.obj, kind.obj)
    if kind.obj == "int":
        path.assume(numbers.finite(symbol.term))
    return symbol


@Primitive
def answered(path: Path, *question: Value) -> Value:
    """What `answer` was given for this question since the last loop's head; else MISSING."""
    return path.answers.get(question, Const(MISSING))


@Primitive
def answer(path: Path, value: Value, *question: Value) -> Value:
    path.answers = {**path.answers, question: value}
    return value


@Primitive
def arbitrary_state(path: Path, side: Const) -> Value:
    return path.fresh(_state_kind(side), "start")


@Primitive
def arbitrary_depth(path: Path) -> Value:
    depth = path.fresh("int", "depth")
    path.assume(between(1, depth.term, games.CEILING))
    assert isinstance(depth.term, Var)
    path.translation.system.depths.append(depth.term)
    return depth


def _edge(path: Path, label: Const | None = None) -> Value:
    """Of a window: infinite, or a number of the domain's kind."""
    edge = path.fresh(numbers.payoff_kind(path), label.obj if label else "edge")
    within = between(neg(games.CEILING), edge.term, games.CEILING)
    path.assume(or_(eq(edge.term, MINUS_INF), within, eq(edge.term, INF)))
    return edge


arbitrary_edge = Primitive(_edge)


@Primitive
def assume(path: Path, fact: Value) -> None:
    path.assume(condition(fact))


@Primitive
def require_value(path: Path, right: Value) -> None:
    if right != Const(True):
        path.conclude(Goal(condition(right), "may return a wrong value", "value"))
        path.assume(condition(right))


@Primitive
def either(path: Path, left: Value, right: Value) -> Value:
    """`or`, as one symbol in place of two paths."""
    return Symbol("bool", or_(condition(left), condition(right)))


@Primitive
def refuse(path: Path, what: Const) -> None:
    raise unmodelled(what.obj)


@Primitive
def claimed(path: Path, name: Const) -> Value:
    """A field of the claim or of its domain."""
    claim = path.translation.claim
    return Const(getattr(claim if hasattr(claim, name.obj) else claim.domain, name.obj))


@Primitive
def may_start(path: Path, side: Const) -> Value:
    return Const(side.obj in path.translation.claim.domain.starters)


@Primitive
def takes(path: Path, role: Const) -> Value:
    return Const(role.obj in path.translation.claim.roles.values())


@Primitive
def ask(path: Path, solver: Value, positional: Record, named: Record, **by_role: Value) -> Outcome:
    """Calls the solver. Each argument is a constant in a tuple, or else the name of a role."""

    def argument(plan: Value) -> Value:
        if isinstance(plan, Record):
            return plan.items[0]
        assert isinstance(plan, Const)
        if plan.obj == "payoff":
            return _edge(path)
        if plan.obj != "index":
            return by_role[plan.obj]
        index = path.fresh("int", "index")
        path.assume(numbers.finite(index.term))
        return index

    keywords = {name: argument(plan) for name, plan in named.fields.items()}
    return Invoke(solver, tuple(map(argument, positional.items)), keywords)


@Primitive
def watch_sign(path: Path) -> None:
    """Lets the invariants compare payoffs with 0."""
    if 0 not in path.translation.system.landmarks:
        path.translation.system.landmarks.append(0)


@Primitive
def reach_end(path: Path) -> None:
    path.translation.system.endings.append(path.clause(Goal(FALSE, "returns")))


# The game.


@Primitive
def ghost(path: Path, name: Const, *args: Value) -> Value:
    """One of the functions in logic/games.py."""
    if name.obj == "value" and args[-1] == NONE:
        args = args[:-1]
    elif name.obj == "value":
        name = Const("value_at")
    domain, _, sort = games.SIGNATURES[name.obj].strip("(").partition(") ")
    for arg, expected in zip(args, domain.split(), strict=True):
        if expected in ("State", "Move") and sort_of(arg) != expected:
            found = describe(path.contents(arg))
            raise Doubt(f"may give the game {found} in place of a {expected.lower()}")
    terms = (arg if isinstance(arg, Symbol) else numbers.number(arg) for arg in args)
    kinds: dict[str, Kind] = {"Bool": "bool", "Int": "int", "Move": "move"}
    return Symbol(
        kinds.get(sort) or numbers.payoff_kind(path), App(name.obj, tuple(t.term for t in terms))
    )


@Primitive
def side_of(path: Path, state: Value) -> Value:
    ghost.run(path, Const("mover"), state)
    assert isinstance(state, Symbol)
    return Const(MOVERS[state.kind])


@Primitive
def successor(path: Path, state: Symbol, move: Symbol, side: Const) -> Value:
    return path.introduce(Symbol(_state_kind(side), games.play(state.term, move.term)))


# Kinds of value.


def _is_function(value: Value) -> bool:
    if isinstance(value, Const):
        return type(value.obj) in (FunctionType, BuiltinFunctionType)
    return isinstance(value, Record) and (isinstance(value.kind, Code) or value.kind is Form.METHOD)


def class_or_type(value: Value) -> type:
    return value.kind if isinstance(value, Record) and isinstance(value.kind, type) else type


_TESTS: dict[str, Callable[[Value], bool]] = {
    "number": lambda value: numbers.as_number(value) is not None,
    "truth": lambda v: sort_of(v) == "Bool" or v in (Const(True), Const(False)),
    "tuple": lambda value: tuple_items(value) is not None,
    "move": lambda value: sort_of(value) == "Move",
    "count": lambda value: isinstance(value, Symbol) and value.kind == "count",
    "ordinary": lambda v: is_ordinary(type(v.obj) if isinstance(v, Const) else class_or_type(v)),
    "constant": lambda value: isinstance(value, Const),
    "generator": lambda value: isinstance(value, Record) and value.kind is Form.GENERATOR,
    "class": lambda value: isinstance(value, Const) and type(value.obj) is type,
    "function": _is_function,
    "own function": lambda v: isinstance(v, Record) and not getattr(v.kind, "is_model", True),
    "stock random": lambda value: isinstance(value, Const) and is_stock_random(value.obj),
    "text": is_text,
    "time": clock.is_seconds,
    "standard stream": lambda v: isinstance(v, Const) and standard_name(v.obj) in STREAMS,
    "plainly copied": lambda value: is_plainly_copied(class_or_type(value)),
}


@Primitive
def is_a(path: Path, value: Value, kind: Const) -> Value:
    """Passes the test of this name, or is an instance of exactly this class."""
    contents = path.heap[value.address] if isinstance(value, Ref) else value  # stale or not
    if isinstance(kind.obj, str):
        return Const(_TESTS[kind.obj](contents))
    return Const(isinstance(contents, Record) and contents.kind is kind.obj)


@Primitive
def same(path: Path, left: Value, right: Value) -> Value:
    """True only if they are surely equal."""
    return Const(left == right)


@Primitive
def integer(path: Path, value: Value) -> Value:
    return Symbol("int", numbers.integer(path, value))


@Primitive
def offset(path: Path, index: Value, size: Value) -> Value:
    """Where a subscript points, which is from the end if it is negative."""
    numbers.operands(path, index, size)
    at, end = numbers.integer(path, index), numbers.number(size).term
    path.require(and_(le(neg(end), at), lt(at, end)), "may raise IndexError")
    return Symbol("int", ite(le(0, at), at, add(at, end)))


@Primitive
def whole(path: Path, value: Value) -> Value:
    operand = numbers.number(value)
    if SORTS[operand.kind] == "Real":
        raise unmodelled("int() of a number that may not be whole")
    return Symbol("int", numbers.integer(path, Symbol("int", operand.term)))


@Primitive
def is_finite(path: Path, value: Value) -> Value:
    """As `math` has it, which first turns the number into a float."""
    term = numbers.number(value).term
    path.require(numbers.fits_float(term), "may overflow a float")
    return flag(numbers.finite(term))


@Primitive
def extreme(path: Path, left: Value, right: Value, greatest: Const) -> Value:
    return numbers.extreme(path, left, right, greatest.obj)


to_float = Primitive(numbers.to_float)
some_float, larger_float = Primitive(clock.unknown), Primitive(clock.larger)
time_as = Primitive(lambda path, role, *clocks: clock.seconds(role.obj, *clocks))


@Primitive
def sortable(path: Path, site: Value, key: Value) -> None:
    """Any two keys of one sort can be compared, as all are of one kind, or are alike tuples."""

    def form(part: Value) -> object:
        if sort_of(part) == "Move":
            path.translation.system.orders_moves = True
            return "move"
        if is_token(part):
            raise Doubt(UNORDERED)
        if is_text(part):
            return "text"
        items = tuple_items(part)
        if clock.is_seconds(part):
            return True
        return bool(numbers.number(part)) if items is None else tuple(map(form, items))

    if not path.translation.keeps_habit(site, form(key)):
        raise unmodelled("sort keys of different kinds")


@Primitive
def need(path: Path, site: Value, use: Const) -> None:
    if site != NONE:
        path.translation.findings.need(site, use.obj)


@Primitive
def note(path: Path, site: Value, use: Const) -> None:
    """As `need`, where the paths so far are right as they are."""
    path.translation.findings.needs.add((site, use))


@Primitive
def needed(path: Path, site: Value, use: Const) -> Value:
    return Const(path.translation.findings.needed(site, use.obj))


has_recalled = Primitive(lambda path: Const(path.has_recalled))
in_recursion = Primitive(lambda path: Const(path.activation.summary is not None))
