"""What a check found, as the plain data that every form of report is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from plyproof.core.cases import Counterexample
from plyproof.core.grounds import Grounds
from plyproof.core.parts import Fault, Part, PartVerdict
from plyproof.core.result import Status
from plyproof.core.settings import LEVELS, Level, Returns
from plyproof.reports.repair import Repair


@dataclass(frozen=True, kw_only=True)
class CheckRecord:
    """The verdict is "error" only for one target among many."""

    target: str
    verdict: Literal["pass", "fail", "error"]
    level: Level | None = None  # of a pass
    required: Level = "tested"
    contract: str = ""
    evidence: tuple[str, ...] = ()  # what a pass showed, the strongest first
    notes: tuple[str, ...] = ()
    games: int = 0
    grounds: Grounds | None = None  # of a proof
    returns: Returns | None = None  # of a solver that passed on generated games
    counterexample: Counterexample | None = None
    saved: str | None = None  # the counterexample's file
    replay: str | None = None  # the command that shows it again
    command: tuple[str, ...] = ()  # the words of `replay`, without the file
    origin: str | None = None  # the call that first went wrong, in a sentence
    source: tuple[str, int] | None = None  # the file and line to point at
    parts: Mapping[Part, PartVerdict] = field(default_factory=dict)  # of a whole program
    fault: Fault | None = None  # the first that was found among those parts
    checks: tuple["CheckRecord", ...] = ()  # where the target took several, each one's result
    work: float = 0.0  # counted in finding a program's fault; 1 is a default check's
    repair: Repair | None = None
    no_repair: str | None = None  # how the search for one ended, in a sentence
    repairable: bool = False  # none was looked for, but --repair would

    @property
    def exit_status(self) -> Status:
        if self.level is None:
            return Status.FAIL if self.verdict == "fail" else Status.ERROR
        reached = LEVELS.index(self.level) >= LEVELS.index(self.required)
        return Status.PASS if reached else Status.SHORT
