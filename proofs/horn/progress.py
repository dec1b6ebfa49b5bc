"""Why a `while` loop ends: what its variables are before and after each lap."""

from plyproof.proofs.horn.protocols import kind_of
from plyproof.proofs.library import (
    sequences,
)
from plyproof.proofs.logic.clauses import Goal, Lap
from plyproof.proofs.logic.games import CEILING
from plyproof.proofs.logic.terms import FALSE, MINUS_INF, Term, and_, le, lt, times
from plyproof.proofs.symbols import numbers
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.stock import (
    MISSING,
)
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Record,
    Value,
    sort_of,
)


def snapshot(path: Path, names: tuple[str, ...]) -> Value:
    """The variables that could measure progress."""
    found = {}
    for name in names:
        value = path.contents(path.frames[-1].locals.get(name, Const(MISSING)))
        if isinstance(value, Record) and value.kind is Form.CELL and value.items:
            value = value.items[0]
        if kind_of(path, value) is sequences.List:  # how many items have been taken from each end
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
