"""How each part of a submission did, whichever way it was checked."""

from typing import Literal, TypeAlias

from plyproof.core.cases import Counterexample
from plyproof.core.parts import PARTS, Part
from plyproof.core.settings import LEVELS, Level
from plyproof.reports.record import CheckRecord

Mark: TypeAlias = Level | Literal["fail"] | None  # None: not judged

_WORST_FIRST: tuple[Mark, ...] = ("fail", *LEVELS, None)
_BAD_MOVES = ("suboptimal-move", "illegal-move", "missing-move")


def marks(result: CheckRecord) -> dict[Part, Mark]:
    """Each part's worst mark in any check of the target."""
    checks = result.checks or (result,)
    if result.fault:  # a bad move on a generated game cannot tell which part is to blame; this can
        checks = tuple(
            c for c in checks if not c.counterexample or part_of(c.counterexample) != "move"
        )
    given = [_own_marks(check) for check in checks]
    return {part: min((m.get(part) for m in given), key=_WORST_FIRST.index) for part in PARTS}


def part_of(found: Counterexample) -> Part:
    """The part in which a failure on a generated game showed."""
    return "move" if found.violation.kind in _BAD_MOVES else "search"


def _own_marks(check: CheckRecord) -> dict[Part, Mark]:
    """A verdict on generated games stands for the search, and for the move if it gives one."""
    if check.parts:
        return {part: "fail" if one.fault else one.level for part, one in check.parts.items()}
    found = check.counterexample
    returns = found.settings.returns if found else check.returns
    mark: Mark = "fail" if found else check.level
    moves = returns not in (None, "value", "wins") or (found and part_of(found) == "move")
    return {"search": mark, "move": mark if moves else None}
