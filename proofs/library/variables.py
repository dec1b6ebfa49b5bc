"""The primitives of a claim: its variables, which are constants of the logic, and its premises."""

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.primitives import Primitive, ask
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Goal
from plyproof.proofs.logic.terms import TRUE, App
from plyproof.proofs.symbols.paths import OUTSIDE, DeadEnd, Path
from plyproof.proofs.symbols.shapes import Abstraction
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Outcome,
    Record,
    Symbol,
    Value,
    tuple_of,
)
from plyproof.spec.game import MAX

_PREMISES = "%premises"


@Primitive
def start_state(path: Path, side: Const) -> Value:
    return path.introduce(Symbol("max_state" if side.obj == MAX else "min_state", games.START))


@Primitive
def choice(path: Path, strategy: Const, state: Symbol) -> Value:
    return Symbol("move", App("chosen", (int(strategy.obj), state.term)))


@Primitive
def ask_claim(
    path: Path, claim: Value, positional: Record, named: Record, follow: Value, **by_role: Value
) -> Outcome | None:
    """As `ask`, with a value of its own for each variable."""
    landmarks = path.translation.system.landmarks

    def filled(place: int, plan: Value) -> Value:
        if plan == Const("int"):
            if (term := games.argument(place)) not in landmarks:
                landmarks.append(term)
            return tuple_of(Symbol("int", term))
        if plan == Const("bool"):
            return tuple_of(path.fresh("bool", "flag"))
        if plan == Const("strategy"):
            return tuple_of(Record(Form.METHOD, (follow, Const(str(place)))))
        return plan

    plans = [filled(*each) for each in enumerate((*positional.items, *named.items))]
    split = len(positional.items)
    keywords = named._replace(items=tuple(plans[split:]))
    return ask.run(path, claim, tuple_of(*plans[:split]), keywords, **by_role)


@Primitive
def discard(path: Path) -> None:
    """Ends the path. The empty goal records that its lines can be reached."""
    path.conclude(Goal(TRUE, "may break a premise"))
    raise DeadEnd


@Primitive
def fix(path: Path, premise: Value) -> None:
    """A premise is run again later, so nothing that it can read may change."""
    if path.translation.findings.survivors:
        raise unmodelled("a premise about every position, beside a global that changes")
    for address in Abstraction(path, tuple_of(premise)).addresses:
        path.heap[address] = path.heap[address]._replace(frozen=True)


@Primitive
def swap_premises(path: Path, premises: Value) -> Value:
    """Those in force: None, or a pair of the latest and the earlier ones."""
    before = path.fields(OUTSIDE).get(_PREMISES, NONE)
    path.set_field(OUTSIDE, _PREMISES, premises)
    return before
