"""`plyproof.check`."""

import shlex
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from plyproof.adapters import adapter_named
from plyproof.checking import saved
from plyproof.checking.examiner import Examiner
from plyproof.checking.excuses import excuse
from plyproof.checking.hunt import Progress, hunt, learn_returns
from plyproof.checking.levels import Ladder
from plyproof.checking.replay import replay
from plyproof.checking.result import CheckResult
from plyproof.core.cases import Counterexample, Window
from plyproof.core.settings import Settings, as_flags, settings_from
from plyproof.core.text import count
from plyproof.errors import UsageError
from plyproof.formats.counterexample import write_counterexample
from plyproof.reports.contract import contract
from plyproof.running.python_runner import PythonRunner, WorkerLost
from plyproof.running.runner import Runner
from plyproof.running.subject import own_defaults
from plyproof.running.targets import target_of
from plyproof.spec.explicit import ExplicitGame
from plyproof.tracing.locate import locate

_BUDGETS = {"seed", "games", "exhaust", "up_to", "require"}  # of no use in a replay
_LEFTOVERS = (
    "it answered a game wrongly after other games, but rightly in a fresh process, so each game "
    "got its own; it keeps something between calls (see --keep)"
)


def check(
    target: object = None,
    *,
    command: str | None = None,
    game: str | Path | ExplicitGame | None = None,
    depth: int | None = None,
    bounds: Window | None = None,
    save_in: str | Path | None = None,
    executor: Executor | None = None,
    progress: Progress = lambda _: None,
    **options: Any,
) -> CheckResult:
    """Checks a solver: a function, `file.py`, `file.py:name`, `module:name`, or a `command`.

    With `game`, only that game is tried, at `depth` and in the window `bounds` if they are given.
    A counterexample is saved in the folder `save_in`, and tried first the next time. An
    `executor` shares out the work of a large `exhaust`. The other options are in docs/options.md.
    Bad input raises `UsageError`.
    """
    if game is None and (depth is not None or bounds is not None):
        raise UsageError("--depth, --alpha and --beta go with --game. Did you mean --max-depth?")
    runner = _runner(target, command)
    try:
        progress("loading")
        settings = settings_for(runner, options)
        examiner = Examiner(runner, settings, runner.shape(settings))
        if game is not None:
            learn_returns(examiner)
            result = replay(examiner, game, depth, bounds, "strict_witness" in options)
            return _located(examiner, replace(result, required=settings.require))
        file = saved.file_for(Path(save_in), runner.label, settings.adapter) if save_in else None
        outcome = _examine(examiner, file, executor, progress)
        if isinstance(outcome, CheckResult):
            return outcome
        words = ["--command", command] if command else [runner.label]
        words += as_flags({k: v for k, v in options.items() if k not in _BUDGETS})
        return _saving(_located(examiner, _failed(examiner, outcome, progress)), file, words)
    finally:
        runner.stop()


def settings_for(runner: Runner, options: Mapping[str, Any]) -> Settings:
    """Like `resolve`, with the defaults that an adapter knows only once it has seen the target."""
    settings = resolve(options)
    if not (settings.adapter and isinstance(runner, PythonRunner)):
        return settings
    return resolve({**runner.inquire(own_defaults, settings), **options})


def resolve(options: Mapping[str, Any]) -> Settings:
    """The options, over their adapter's defaults."""
    name = options.get("adapter")
    return settings_from({**(adapter_named(name).defaults if name else {}), **options})


def _runner(target: object, command: str | None) -> Runner:
    if (target is None) == (command is None):
        raise UsageError("give one solver: a target, or a command")
    if command is None:
        return PythonRunner(target_of(target))
    from plyproof.running.command_runner import CommandRunner

    return CommandRunner(command)


def _examine(
    examiner: Examiner, file: Path | None, executor: Executor | None, progress: Progress
) -> Counterexample | CheckResult:
    """The saved case, then generated games, then the higher levels."""
    suspect = learn_returns(examiner)
    if file and (found := saved.retry(examiner, file)):
        return found
    with closing(Ladder(examiner)) as ladder:
        outcome = hunt(examiner, suspect, progress, ladder.start_proof)
        if isinstance(outcome, Counterexample):
            return outcome
        return ladder.climb(_tested(examiner, outcome), executor, progress)


def _tested(examiner: Examiner, games: int) -> CheckResult:
    settings = examiner.settings
    return CheckResult(
        target=examiner.runner.label,
        verdict="pass",
        level="tested",
        required=settings.require,
        contract=contract(examiner.shape, settings),
        evidence=(f"tested: no fault on {count(games, 'generated game')} (seed {settings.seed})",),
        notes=(_LEFTOVERS,) if examiner.isolated else (),
        games=games,
    )


def _failed(examiner: Examiner, found: Counterexample, progress: Progress) -> CheckResult:
    return CheckResult(
        target=examiner.runner.label,
        verdict="fail",
        contract=contract(examiner.shape, examiner.settings),
        notes=tuple(filter(None, [excuse(examiner, found, progress)])),
        counterexample=found,
    )


def _located(examiner: Examiner, result: CheckResult) -> CheckResult:
    """Adds the call and the line where a failure began, if the search can be followed."""
    runner, found = examiner.runner, result.counterexample
    if not found or not isinstance(runner, PythonRunner) or found.answer.violation:
        return result
    runner.stop()
    try:
        seconds = 3 * found.settings.timeout + 2
        place = runner.call(locate, found.case, settings=found.settings, seconds=seconds)
    except (WorkerLost, UsageError):
        return result
    if place is None:
        return result
    return replace(result, origin=place.sentence, source=(place.file, place.line))


def _saving(result: CheckResult, file: Path | None, words: list[str]) -> CheckResult:
    if file is None or result.counterexample is None:
        return result
    try:
        write_counterexample(file, result.counterexample)
    except UsageError as error:
        return replace(result, notes=(*result.notes, f"Not saved: {error}"))
    again = shlex.join(["plyproof", "check", *words, "--game", str(file)])
    return replace(result, saved=str(file), replay=again)
