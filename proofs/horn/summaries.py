"""What is known of a recursive function's results, and why its recursion ends."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from plyproof.proofs.claims import Doubt
from plyproof.proofs.horn import choices
from plyproof.proofs.logic.clauses import Relation
from plyproof.proofs.logic.games import CEILING, height
from plyproof.proofs.logic.terms import FALSE, Term, Var, and_, le, lt
from plyproof.proofs.symbols.paths import (
    Path,
)
from plyproof.proofs.symbols.shapes import Abstraction, HeapShape
from plyproof.proofs.symbols.values import (
    Symbol,
)

Reader: TypeAlias = Callable[[HeapShape, Relation, Path], None]


@dataclass(eq=False)
class Channel:
    """What a function returns, or a table holds. Each reader goes on once for each shape."""

    relations: dict[HeapShape, Relation] = field(default_factory=dict)
    readers: list[tuple[Path, Reader]] = field(default_factory=list)


@dataclass(eq=False)
class Summary(Channel):
    outermost: bool = False
    progress: str = ""  # if it is a loop over a stack of frames: the variable with its measures
    level_calls: list["Summary"] = field(default_factory=list)  # those on the very same state

    def leads_to(self, other: "Summary") -> bool:
        return self is other or any(callee.leads_to(other) for callee in self.level_calls)


def require_descent(path: Path, callee: Summary, call: Abstraction) -> None:
    """Recursion ends: each call is on a lower state, or on the same one and in no cycle of such.

    A function may also call itself on the same state, if it is further along a list.
    """
    caller = path.activation.summary
    if not isinstance(caller, Summary):
        return
    ours, theirs = path.own_state, call.state
    risk = "may recurse for ever: this call is not shown to be on a later position"
    if ours is None or theirs is None:
        raise Doubt(risk)
    if ours == theirs and callee is caller:
        path.require(_advances(path, call), risk)
    elif ours != theirs or callee.leads_to(caller):
        path.require(lt(height(theirs), height(ours)), risk)
    elif callee not in caller.level_calls:
        caller.level_calls.append(callee)


def _advances(path: Path, call: Abstraction) -> Term:
    """Whether a counter rises under the ceiling. It is the same one at each of these calls."""
    quantities = path.translation.findings.quantities
    steps = zip(call.shape.columns, path.activation.symbols.items, call.terms, strict=True)
    for column, old, new in steps:
        assert isinstance(column.term, Var)
        assert isinstance(old, Symbol)
        is_proposed = choices.may_count_up(column.term.label, quantities)
        counts = is_proposed and column.kind == "int" and old.term != new
        if counts and path.translation.keeps_habit(path.activation.summary, column):
            return and_(lt(old.term, new), le(old.term, CEILING))
    return FALSE
