"""One solver's check, from its target to a verdict."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path
from typing import Any

from plyproof.checker import saved
from plyproof.checker.claims.examiner import ClaimExaminer
from plyproof.checker.failure import explain, with_origin
from plyproof.checker.levels import examine
from plyproof.checker.replay import replay
from plyproof.checker.tested.examiner import Examiner
from plyproof.checker.tested.probes import probe
from plyproof.core.cases import Window
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import SEARCH_OPTIONS, as_flags
from plyproof.core.targets import target_of
from plyproof.harness.runners import Runner
from plyproof.harness.runners.command import CommandRunner
from plyproof.harness.runners.defaults import settings_for
from plyproof.harness.runners.python import PythonRunner
from plyproof.reports.result import CheckResult
from plyproof.spec.explicit import ExplicitGame


def check_solver(
    target: object,
    *,
    command: str | None,
    game: str | Path | ExplicitGame | None,
    depth: int | None,
    bounds: Window | None,
    save_in: str | Path | None,
    shared: Sequence[str],
    executor: Executor | None,
    progress: Progress,
    **options: Any,
) -> CheckResult:
    """Load, test, climb, explain, save. The arguments are those of `check`."""
    with _runner(target, command, shared) as runner:
        progress("loading")
        settings = settings_for(runner, options)
        if settings.judges_itself and command is not None:
            raise UsageError("a claim, and both solvers of --against, must be in Python")
        kind = ClaimExaminer if settings.judges_itself else Examiner
        examiner, suspect = probe(kind(runner, settings, runner.takes(settings)))
        if game is not None:
            result = replay(examiner, game, depth, bounds, "strict_witness" in options)
            return with_origin(examiner, result)

        file = saved.file_for(Path(save_in), runner.label, settings.adapter) if save_in else None
        old_failure = saved.retry(examiner, file) if file else None
        outcome = old_failure or examine(examiner, suspect, executor, progress)
        if isinstance(outcome, CheckResult):
            return outcome
        failure = explain(examiner, outcome, progress)
        return saved.save(failure, file, _command(runner, options)) if file else failure


@contextmanager
def _runner(target: object, command: str | None, shared: Sequence[str]) -> Iterator[Runner]:
    if (target is None) == (command is None):
        raise UsageError("give one solver: a target, or a command")
    runner: Runner
    if command is None:
        runner = PythonRunner(target_of(target)._replace(shared=tuple(map(realpath, shared))))
    else:
        runner = CommandRunner(command)
    try:
        yield runner
    finally:
        runner.stop()


def _command(runner: Runner, options: Mapping[str, Any]) -> list[str]:
    """The words that check this solver again, once a case is known."""
    solver = ["--command", runner.label] if isinstance(runner, CommandRunner) else [runner.label]
    kept = {name: value for name, value in options.items() if name not in SEARCH_OPTIONS}
    name = "claim" if kept.pop("claim", False) else "check"
    return ["plyproof", name, *solver, *as_flags(kept)]
