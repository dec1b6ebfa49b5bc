"""What a check gives its caller: a record that can show itself, and be combined with others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from plyproof.core.parts import PARTS, Part, PartVerdict
from plyproof.core.result import Result
from plyproof.core.settings import LEVELS
from plyproof.core.text import count
from plyproof.games.formats.counterexample import counterexample_to_json
from plyproof.reports.marks import marks, part_of
from plyproof.reports.record import CheckRecord
from plyproof.reports.verdict import headline, report


@dataclass(frozen=True, kw_only=True)
class CheckResult(CheckRecord, Result):
    """`str()` gives the report. The verdict is "error" only for one target among many."""

    checks: tuple["CheckResult", ...] = ()

    @property
    def headline(self) -> str:
        return headline(self)

    @property
    def violation(self) -> str:
        if self.counterexample:
            return self.counterexample.violation.kind
        return self.fault.kind if self.fault else ""

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"target": self.target, "verdict": self.verdict}
        if self.verdict == "error":
            return record | {"error": " ".join(self.notes)}
        if self.verdict == "fail":
            record |= self._failure_to_json() | {"saved": self.saved, "replay": self.replay}
        else:
            record |= {"level": self.level, "games": self.games, "evidence": list(self.evidence)}
        if self.grounds:
            record["proof"] = self.grounds.to_json()
        if self.repair:
            record["repair"] = self.repair.to_json()
        if self.parts:
            record["parts"] = marks(self)
            record["details"] = {part: verdict.words for part, verdict in self.parts.items()}
        if self.checks:
            record["checks"] = [check.to_json() for check in self.checks]
        return record | {"contract": self.contract, "notes": list(self.notes)}

    def _failure_to_json(self) -> dict[str, Any]:
        if not self.counterexample:
            return {"fault": msgspec.to_builtins(self.fault)}
        record: dict[str, Any] = {"counterexample": counterexample_to_json(self.counterexample)}
        if self.origin and self.source:
            file, line = self.source
            record["fault"] = {"part": part_of(self.counterexample), "file": file, "line": line}
        return record | {"origin": self.origin}

    def __str__(self) -> str:
        return report(self)

    def _repr_html_(self) -> str:
        from plyproof.reports.drawing.notebook import result_html

        return result_html(self)

    def _repr_svg_(self) -> str | None:
        from plyproof.reports.drawing.notebook import result_svg

        return result_svg(self)


def combined(target: str, checks: Sequence[CheckResult]) -> CheckResult:
    """One result for a target that took several checks: any failure, or else the weakest pass."""
    if len(checks) == 1:
        return replace(checks[0], target=target) if checks[0].parts else checks[0]
    judged = [check for check in checks if check.verdict != "error"]
    if not judged:
        return CheckResult(
            target=target, verdict="error", notes=_reasons(target, checks), checks=tuple(checks)
        )
    failures = [check for check in judged if check.verdict == "fail"]
    chosen = min(failures, key=lambda check: not check.fault) if failures else _pass_of(checks)
    return replace(chosen, target=target, parts=_merged([chosen, *judged]), checks=tuple(checks))


def _pass_of(checks: Sequence[CheckResult]) -> CheckResult:
    passes = [check for check in checks if check.level]
    level = min((check.level for check in checks if check.level), key=LEVELS.index)
    shown = f"{level}: no fault in {count(len(passes), 'check')}"
    proofs = [check.grounds for check in passes if check.grounds and level == "proved"]
    if limited := next((grounds for grounds in proofs if grounds.limit), None):
        shown += f", {limited.limit}"
    if missing := dict.fromkeys(check.target for check in checks if not check.level):
        shown += f"; no verdict in {len(checks) - len(passes)} more ({', '.join(missing)})"
    return CheckResult(
        target="",
        verdict="pass",
        level=level,
        required=max((check.required for check in passes), key=LEVELS.index),
        evidence=(shown,),
        notes=tuple(dict.fromkeys(note for check in passes for note in check.notes)),
        games=sum(check.games for check in passes),
        grounds=limited,
    )


def _reasons(target: str, errors: Sequence[CheckResult]) -> tuple[str, ...]:
    """Each reason once, after the first check that it stopped."""
    reasons: dict[str, str] = {}
    for error in errors:
        reasons.setdefault(" ".join(error.notes), error.target)
    return tuple(why if name == target else f"{name}: {why}" for why, name in reasons.items())


def _merged(checks: Sequence[CheckResult]) -> dict[Part, PartVerdict]:
    """For each part the first fault, or else the lowest level."""

    def rank(verdict: PartVerdict) -> int:
        return -1 if verdict.fault else (*LEVELS, None).index(verdict.level)

    programs = [check.parts for check in checks if check.parts]
    return {part: min((p[part] for p in programs), key=rank) for part in PARTS if programs}
