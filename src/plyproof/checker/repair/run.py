"""Gives a failure its repair, or the reason that it has none."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from plyproof.checker.recognition.sources import locate
from plyproof.checker.repair.budget import START, OutOfBudget, RepairBudget
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import settings_from
from plyproof.core.text import count
from plyproof.programs.finding import find_program
from plyproof.programs.finding.program import is_notebook
from plyproof.reports.result import CheckResult

Listener: TypeAlias = Callable[[CheckResult], None]


def unheard(failure: CheckResult) -> None:
    """For a caller who can wait for the repair."""


def with_repair(
    failed: CheckResult, address: str | None, options: Mapping[str, Any],
    check: Callable[..., CheckResult], progress: Progress, before_repair: Listener,
) -> CheckResult:  # fmt: skip
    """`check(copy, originals)` puts a copy to the check that the target at `address` has failed."""
    settings = settings_from(options)
    budget = RepairBudget(failed, settings)
    try:
        if address is None:
            raise UsageError("it is no file of Python")
        if settings.claim or settings.against:
            raise UsageError("claims and comparisons get none")
        path = locate(address)[0]
        if is_notebook(failed.source[0] if failed.source else path):
            raise UsageError("a notebook gets no diff")
        if not budget.allows(2 * START):
            return replace(failed, repairable=True)
        before_repair(failed)
        # Most failures have ended by now, and need not wait for these.
        from plyproof.checker.repair.copies import temporary_copy
        from plyproof.checker.repair.search import RepairSearch

        program = find_program(path)
        with temporary_copy(program) as copy:
            search = RepairSearch(failed, address, options, check, program, copy, budget)
            if repair := search.verified(progress):
                return replace(failed, repair=repair)
        reason = f"No repair was found among {count(search.tried, 'small edit')}."
    except OutOfBudget:
        reason = "No repair was found."
    except RecursionError:
        reason = "No repair: its code is nested too deeply."
    except UsageError as error:
        return replace(failed, no_repair=f"No repair: {error}.") if settings.repair else failed
    return replace(failed, no_repair=reason + " --repair looks further." * (not settings.repair))
