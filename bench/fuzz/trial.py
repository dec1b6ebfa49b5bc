"""One program, in CPython and in the clauses.

If Python raises or runs on, the clauses must object: some goal must be false on that input.
If Python returns, they must derive that very result, or object.
"""

import linecache
import random as shared_random
import sys
import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from enum import Enum
from fractions import Fraction
from io import StringIO
from math import inf
from random import Random

from bench.fuzz import prelude
from bench.fuzz.derivations import Derivations, TooMuchWork, Values
from bench.fuzz.world import World, exact
from plyproof.checker.proved.replica import replica
from plyproof.checker.proved.snapshot import snapshot
from plyproof.proofs.claims import Budget, Claim, Declined, Domain, OutOfBudget, Place
from plyproof.proofs.horn import live
from plyproof.proofs.horn.translation import translate
from plyproof.proofs.library.players import GAME
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.logic.clauses import Goal, System
from plyproof.proofs.logic.terms import FALSE, Var, not_, or_
from plyproof.proofs.symbols.numbers import payoff_kind
from plyproof.proofs.symbols.values import Const, Form, Invoke, Symbol, Value, tuple_items

FILE = "<generated>"
_INPUTS = 3
_EFFORT = 2_500  # times the square of the number of lines
_LINES = 300  # that Python may run
_STATE, _A = Var("state", "State"), Var("a", "Int")


class Outcome(Enum):
    """A program counts under the first of these that one of its inputs has."""

    CRASH = "the translator crashes"
    UNSOUND = "the clauses rule out what Python does"
    UNDECIDED = "too many cases to decide"
    RETURNS = "Python returns, and the clauses derive its result"
    RAISES = "Python raises or runs on, and the clauses object"
    REFUSED = "Python returns, and the prover would refuse"
    INVALID = "not valid Python"


class Endless(BaseException):
    pass


def trial(source: str, seed: int, numbers: str | None = None) -> Outcome:
    random = Random(f"inputs {seed}")  # or the kind of number would go with the program's theme
    numbers = numbers or random.choice(("integers", "integers", "fractions", "floats"))
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, FILE, "exec", dont_inherit=True)
    except SyntaxError:
        return Outcome.INVALID
    linecache.cache[FILE] = len(source), None, source.splitlines(keepends=True), FILE
    try:
        # The checker's prover sees only a replica. That takes time, so most programs skip it.
        run = replica(snapshot(_loaded(code))) if seed % 8 == 0 else _loaded(code)
        system, endings = _translated(run, numbers, fineness=random.randrange(3))
    except (Declined, OutOfBudget):
        return Outcome.REFUSED
    except Exception:
        return Outcome.CRASH
    worlds = (World(random, numbers) for _ in range(_INPUTS))
    found = {_compare(_loaded(code), system, endings, world, numbers) for world in worlds}
    return next(outcome for outcome in Outcome if outcome in found)


def _loaded(code):
    names = {name: vars(prelude)[name] for name in _names(code) if name in vars(prelude)}
    exec(code, names)
    return names["run"]


def _names(code) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from _names(constant)


def _observed(report, run, *arguments):
    report(run(*arguments))


def _b(numbers: str) -> Var:
    return Var("b", "Int" if numbers == "integers" else "Real")


def _translated(run, numbers: str, fineness: int) -> tuple[System, list]:
    """The clauses, and each path that returns, with its result."""
    endings = []

    def report(path, result: Value) -> None:
        endings.append((path.clause(Goal(FALSE, "returns")), result))

    def first_call(path) -> Invoke:
        endings.clear()
        state = path.introduce(Symbol("max_state", _STATE))
        inputs = Const(GAME), state, Symbol("int", _A), Symbol(payoff_kind(path), _b(numbers))
        return Invoke(Const(_observed), (Const(Primitive(report)), live.lift(path, run), *inputs))

    claim = Claim(roles={}, domain=Domain(numbers=numbers))
    budget = Budget(_EFFORT * max(len(linecache.getlines(FILE)), 6) ** 2)
    return translate(first_call, claim, Place(FILE, 1), fineness, budget), endings


def _in_python(run, world: World) -> object:
    lines = iter(range(_LINES))

    def trace(frame, event, argument):
        # Closing a generator runs no line. There, an exception would only end the tracing.
        if event == "line" and next(lines, None) is None:
            raise Endless
        return trace if frame.f_code.co_filename == FILE else None

    shared_random.seed(world.a)
    tracer = sys.gettrace()
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        sys.settrace(trace)
        try:
            return run(world.game, (), world.a, world.b)
        except (Exception, Endless) as error:
            return error
        finally:
            sys.settrace(tracer)


def _compare(run, system: System, endings: list, world: World, numbers: str) -> Outcome:
    inputs = {_STATE: (), _A: world.a, _b(numbers): exact(world.b)}
    derived = Derivations(world, inputs, system.clauses)
    try:
        derived.grow()
        result = _in_python(run, world)
        failed = issubclass(type(result), BaseException)
        for clause, value in () if failed else endings:
            for values in derived.solutions(clause, list(_terms(value))):
                if _matches(value, result, world, values):
                    return Outcome.RETURNS
        if _objects(derived, system):
            return Outcome.RAISES if failed else Outcome.REFUSED
    except TooMuchWork:
        return Outcome.UNDECIDED
    if type(result) is Endless or not derived.complete:
        return Outcome.UNDECIDED
    return Outcome.UNSOUND


def _objects(derived: Derivations, system: System) -> bool:
    """Whether a goal is false, or a `while` loop has a lap on which no measure gains."""
    doubts = [(c, c.head.term) for c in system.clauses if isinstance(c.head, Goal)]
    doubts += [(lap.clause, or_(*lap.gains.values())) for lap in system.laps]
    broken = (clause._replace(facts=(*clause.facts, not_(goal))) for clause, goal in doubts)
    return any(True for clause in broken for _ in derived.solutions(clause))


def _terms(value: Value) -> Iterator[object]:
    if isinstance(value, Symbol):
        yield value.term
    for item in tuple_items(value) or ():
        yield from _terms(item)


def _matches(value: Value, real: object, world: World, values: Values) -> bool:
    """A symbol's kind is a claim about Python's type, so that is checked too."""
    if isinstance(value, Const):
        return _spelling(value.obj) == _spelling(real)
    if (items := tuple_items(value)) is not None:
        if type(real).__name__ != value.kind.__name__ or len(items) != tuple.__len__(real):
            return False
        pairs = zip(items, tuple.__iter__(real), strict=True)
        return all(_matches(*pair, world, values) for pair in pairs)
    if not isinstance(value, Symbol):
        wanted = {Form.TEXT: str, Form.SECONDS: float}.get(getattr(value, "kind", None))
        return wanted in (None, type(real))
    meaning = world.value(value.term, values)
    if value.kind in ("max_state", "min_state", "move"):
        return type(real) is type(meaning) and meaning == real
    strict = {"bool": bool, "int": int, "count": int} | (
        {} if world.rounds else {"real": int | Fraction}
    )
    types = strict.get(value.kind, int | float | Fraction)
    is_infinite = type(real) is float and real in (inf, -inf)
    return (
        (is_infinite or issubclass(type(real), types)) and real == real and meaning == exact(real)
    )


def _spelling(constant: object) -> object:
    """Each run has objects of its own, so only their types and plain values can be compared."""
    if issubclass(type(constant), Enum):
        return vars(constant)["_name_"]
    if type(constant) in (int, bool, str):
        return repr(constant)
    return type(constant).__name__
