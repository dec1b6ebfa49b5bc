"""Tries edits on a copy: first on the fault's own case, and last on the whole check."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, TypeAlias

from plyproof.checker.repair.agenda import LIKELY, Agenda
from plyproof.checker.repair.budget import OutOfBudget, RepairBudget
from plyproof.checker.repair.candidates import Blame, Candidate, Suspects
from plyproof.checker.repair.copies import Copy, temporary_copy
from plyproof.checker.repair.screens import ProgramScreen, Screen, SolverScreen
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import LEVELS, settings_from
from plyproof.core.text import count
from plyproof.programs.finding import Program
from plyproof.reports.repair import Repair, Shortcut
from plyproof.reports.result import CheckResult

Check: TypeAlias = Callable[..., CheckResult]

_TO_COMPARE = 3  # repairs
_WILDEST = 6.5  # cost of an edit to a program, whose check cannot tell every change from a repair
# A wild edit may break the check itself, and that must not cost the user the failure.
_NO_VERDICT = (UsageError, RuntimeError)


class RepairSearch:
    def __init__(
        self, failed: CheckResult, address: str, options: Mapping[str, Any], check: Check,
        program: Program, copy: Copy, budget: RepairBudget,
    ) -> None:  # fmt: skip
        self._failed, self._address, self._check = failed, address, check
        self._program, self._copy, self._budget = program, copy, budget
        self._suspects = Suspects(program, _blame_in(failed, copy))
        rules = failed.parts.get("rules")  # if they are not judged, any other game would pass
        keep_rules = bool(rules and not (rules.level or rules.fault))
        highest = LIKELY if not budget.is_asked_for else _WILDEST if failed.parts else inf
        self._agenda = Agenda(program, self._suspects, keep_rules, highest)
        self._screens: list[Screen] = []
        for one in failed.checks or (failed,):
            if one.counterexample:
                screen = SolverScreen(copy, one.target, one.counterexample, options, budget)
                self._screens.insert(0, screen)  # as it is the cheaper kind
            elif one.fault:
                found = settings_from({**options, **one.fault.options})  # perhaps a saved seed's
                names = self._suspects.names
                self._screens.append(ProgramScreen(copy, address, one.fault, names, found, budget))
        self._highest = "tested" if failed.parts else settings_from(options).up_to
        self.tried = 0

    def verified(self, progress: Progress) -> Repair | None:
        """Of the first few that pass, the one that reaches the highest level.

        An edit that switches something off is offered only where no other is found.
        """
        repairs: list[Repair] = []
        workarounds: list[Candidate] = []
        with suppress(OutOfBudget):
            for candidate in self._agenda:
                progress(f"looking for a repair: tried {count(self.tried, 'edit')}")
                if not self._survives(candidate):
                    continue
                if kind := self._switched_off_by(candidate):
                    workarounds.append(candidate._replace(switches_off=kind))
                elif repair := self._checked(candidate):
                    repairs.append(repair)
                    if repair.level == self._highest or len(repairs) == _TO_COMPARE:
                        break
        if repairs:
            return max(repairs, key=lambda repair: LEVELS.index(repair.level))
        self._budget.release()
        with suppress(OutOfBudget):
            for candidate in (*self._suspects.switched_off(), *workarounds):
                progress("looking for a workaround")
                if self._survives(candidate) and (repair := self._checked(candidate)):
                    return repair
        return None

    def _survives(self, candidate: Candidate) -> bool:
        self.tried += 1
        with suppress(*_NO_VERDICT), self._copy.edited(candidate):
            blame = next(filter(None, (screen.objection() for screen in self._screens)), None)
            if blame:
                self._agenda.follow_up(candidate, blame)
            return not blame
        return False

    def _switched_off_by(self, candidate: Candidate) -> Shortcut | None:
        """A cut-off or a table hit that happens without the edit, and never with it."""
        for kind, tripwires in self._suspects.tripwires(candidate):
            edited = candidate._replace(changes=(*candidate.changes, *tripwires))
            if not self._trips(edited) and self._trips(edited._replace(changes=tripwires)):
                return kind
        return None

    def _trips(self, candidate: Candidate) -> bool:
        with suppress(*_NO_VERDICT), self._copy.edited(candidate):
            return any(screen.trips() for screen in self._screens)
        return False

    def _checked(self, candidate: Candidate) -> Repair | None:
        """On a fresh copy, which no earlier edit has run in."""
        self._budget.reserve(0)
        self._budget.spend(self._budget.whole_check)
        with suppress(*_NO_VERDICT), temporary_copy(self._program) as copy, copy.edited(candidate):
            result = self._check(copy.address(self._address), copy.originals)
            if result.fault:
                self._agenda.follow_up(candidate, _blame_in(result, copy))
            elif result and result.level and judges_as_much(self._failed, result):
                source, off = candidate.source, candidate.switches_off
                file, hunks = _name(candidate), source.hunks(candidate.text)
                return Repair(file, hunks, source.encoding, result.level, result.headline, off)
        return None


def _blame_in(failed: CheckResult, copy: Copy) -> Blame:
    place = failed.source and (copy.original(Path(failed.source[0]).resolve()), failed.source[1])
    return Blame(failed.violation, place, failed.fault.part if failed.fault else None)


def _name(candidate: Candidate) -> str:
    """Of its file, as the user would type it."""
    path = candidate.source.path
    return min(os.path.relpath(path), str(path), key=len)


def judges_as_much(failed: CheckResult, passed: CheckResult) -> bool:
    """Whether each check and each part that had a verdict has passed, on the same terms."""
    before, after = failed.checks or (failed,), passed.checks or (passed,)
    return len(before) == len(after) and all(map(_is_as_strict, before, after))


def _is_as_strict(before: CheckResult, after: CheckResult) -> bool:
    if before.verdict == "error":
        return True
    if not after.level or before.parts.keys() != after.parts.keys():
        return False
    if before.counterexample:  # its screen has compared the rest of the contract
        return before.counterexample.settings.returns in (None, after.returns)
    judged = (part for part, verdict in before.parts.items() if verdict.level or verdict.fault)
    # A loop over the first moves that is no function can move twice, but is never judged right.
    may_lapse = before.fault and (before.fault.part, before.fault.kind) == ("move", "illegal-move")
    judged = (part for part in judged if not (may_lapse and part == "move"))
    rules = before.parts.get("rules")
    same_game = not (rules and rules.level) or rules.words == after.parts["rules"].words
    same_terms = same_game and before.contract == after.contract
    return same_terms and all(after.parts[part].level for part in judged)
