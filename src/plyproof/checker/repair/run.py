"""Gives a failure its repair, or the reason that it has none."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from plyproof.checker.repair.budget import Budget, OutOfBudget
from plyproof.checker.repair.copies import locate, temporary_copy
from plyproof.checker.repair.screens import least_work
from plyproof.checker.repair.search import Check, RepairSearch
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import settings_from
from plyproof.core.text import count
from plyproof.programs.finding import find_program
from plyproof.programs.finding.program import is_notebook
from plyproof.reports.result import CheckResult

Listener: TypeAlias = Callable[[CheckResult], bool | None]  # true asks for a likely repair


def unheard(failure: CheckResult) -> None:
    """For a caller who can wait for the repair."""


def with_repair(
    failed: CheckResult, address: str | None, options: Mapping[str, Any], check: Check,
    progress: Progress, before_repair: Listener,
) -> CheckResult:  # fmt: skip
    """`check(copy, originals)` puts a copy to the check that the target at `address` has failed."""
    settings = settings_from(options)
    budget = Budget(failed, settings)
    try:
        if address is None:
            raise UsageError("it is no file of Python")
        if settings.claim or settings.against:
            raise UsageError("claims and comparisons get none")
        path = locate(address)[0]
        if is_notebook(failed.source[0] if failed.source else path):
            raise UsageError("a notebook gets no diff")
        failed = replace(failed, repairable=not settings.repair)
        is_awaited = before_repair(failed)
        is_quick = budget.allows(least_work(failed, settings)) and failed.violation != "hang"
        if not (settings.repair or (is_awaited and is_quick)):
            return failed
        program = find_program(path)
        with temporary_copy(program) as copy:
            search = RepairSearch(failed, address, options, check, program, copy, budget)
            if not settings.repair:
                return replace(failed, likely_repair=search.likely())
            if repair := search.verified(progress):
                return replace(failed, repair=repair)
        reason = f"No repair was found among {count(search.tried, 'small edit')}."
    except OutOfBudget:
        reason = "No repair was found."
    except RecursionError:
        reason = "No repair: its code is nested too deeply."
    except UsageError as error:
        reason = f"No repair: {error}."
    return replace(failed, no_repair=reason) if settings.repair else failed
