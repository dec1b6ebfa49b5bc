"""Makes a report of a counterexample: where it began, its cause, and options that remove it."""

from dataclasses import replace
from functools import partial

from plyproof.auditor.calls.origin.locate import locate
from plyproof.checker.levels import passes
from plyproof.checker.tested.examiner import Examiner
from plyproof.checker.tested.hints import with_hints
from plyproof.core.cases import Counterexample
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.runners.python import PythonRunner
from plyproof.reports.contract import contract
from plyproof.reports.result import CheckResult


def explain(examiner: Examiner, found: Counterexample, progress: Progress) -> CheckResult:
    failed = CheckResult(
        target=examiner.runner.label,
        verdict="fail",
        contract=contract(examiner.takes, found.settings),
        counterexample=found,
    )
    # An option can move a fault a ply down, where only exhaustion may see it.
    cures = partial(passes, positions=len(found.case.game.positions) + 1, progress=progress)
    return with_hints(with_origin(examiner, failed), examiner, cures, progress)


def with_origin(examiner: Examiner, result: CheckResult) -> CheckResult:
    """Adds the call and the line where a failure began, if the search can be followed."""
    runner, found = examiner.runner, result.counterexample
    if not found or not isinstance(runner, PythonRunner) or found.answer.violation:
        return result
    if found.settings.is_yes_or_no:  # its calls return no scores to follow
        return result
    try:
        seconds = found.settings.load_seconds
        place = runner.call(locate, found.case, settings=found.settings, seconds=seconds)
    except (ProcessLost, UsageError):
        return result
    if place is None:
        return result
    return replace(result, origin=place.sentence, source=(place.file, place.line))
