"""Why a `while` loop ends: what its variables are before and after each lap."""

from collections.abc import Iterator

from plyproof.proofs.horn.protocols import kind_of
from plyproof.proofs.library import (
    sequences,
)
from plyproof.proofs.library.runs import Display
from plyproof.proofs.logic.clauses import Goal, Lap
from plyproof.proofs.logic.games import CEILING
from plyproof.proofs.logic.terms import FALSE, MINUS_INF, Term, and_, le, lt, times
from plyproof.proofs.symbols import numbers
from plyproof.proofs.symbols.paths import HOME, Path, Spot
from plyproof.proofs.symbols.stock import (
    MISSING,
    is_ordinary,
)
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Record,
    Ref,
    Value,
    sort_of,
)

_TOP, _DEPTH = "top frame", 8


def snapshot(path: Path, watched: tuple[tuple[str, ...], str | None]) -> Value:
    """The variables that could measure progress."""
    (names, stack), found = watched, {}
    if stack:
        run = path.fields(path.frames[-1].locals[stack]).get("_run", NONE)
        found = dict(_integers(path, path.fields(run).get("_top", NONE), _TOP, _DEPTH))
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


def _integers(path: Path, value: Value, name: str, depth: int) -> Iterator[tuple[str, Value]]:
    """Those in the top frame of an explicit stack, each by the way to it."""
    whole = path.heap[value.address] if isinstance(value, Ref) else value
    if isinstance(whole, Record):
        for index, part in enumerate(whole.items if depth and _outlasts_a_cut(whole) else ()):
            way = whole.names[index] if whole.names else index
            yield from _integers(path, part, f"{name}.{way}", depth - 1)
    elif sort_of(numbers.as_number(whole) or NONE) == "Int":
        yield f"{name}.before", whole


def _outlasts_a_cut(whole: Record) -> bool:
    """Whether the next lap starts with the same parts in it."""
    kind = whole.kind
    is_plain = kind in (tuple, sequences.List, Display, Form.GENERATOR) or isinstance(kind, Spot)
    return HOME not in whole.names and (is_plain or (isinstance(kind, type) and is_ordinary(kind)))


def lap(path: Path, before: Record, after: Record) -> None:
    """A whole number cannot rise for ever while it is under the ceiling."""

    def level(value: Value, sign: int) -> Term:
        return MINUS_INF if value == NONE else times(sign, numbers.number(value).term)

    found = Lap(path.clause(Goal(FALSE, "may go round this loop for ever")), {}, {})
    # A variable may be missing only because it is dead. A part of a frame is then really not there.
    for name in (name for name in after.names if name in before.names or name.startswith(_TOP)):
        for sign in (1, -1):
            old, new = (level(each.fields.get(name, NONE), sign) for each in (before, after))
            measure = name.removesuffix(".before"), sign
            found.holds[measure] = le(old, new)
            found.gains[measure] = and_(lt(old, new), le(old, CEILING))
    path.translation.system.laps.append(found)
