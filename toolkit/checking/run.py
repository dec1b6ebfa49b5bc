"""`plyproof.check`."""

import shlex
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from plyproof.adapters import adapter_named
from plyproof.checking import saved
from plyproof.checking.examiner import Examiner
from plyproof.checking.excuses import excuse
from plyproof.checking.hunt import Progress, hunt, learn_returns
from plyproof.checking.levels import climb
from plyproof.checking.replay import replay
from plyproof.checking.result import CheckResult
from plyproof.core.cases import Counterexample, Window
from plyproof.core.settings import Settings, as_flags, settings_from
from plyproof.core.text import count
from plyproof.errors import UsageError
from plyproof.formats.counterexample import write_counterexample
from plyproof.reports.contract import contract
from plyproof.running.python_runner import PythonRunner
from plyproof.running.runner import Runner
from plyproof.running.targets import target_of
from plyproof.spec.explicit import ExplicitGame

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
    `executor` shares out the work of a large `exhaust`. The other
    options are in docs/options.md. Bad input raises `UsageError`.
    """
    if game is None and (depth is not None or bounds is not None):
        raise UsageError("--depth, --alpha and --beta go with --game. Did you mean --max-depth?")
    settings = resolve(options)
    with ExitStack() as stack:
        runner = _runner(target, command)
        stack.callback(runner.stop)
        progress("loading")
        examiner = Examiner(runner, settings, runner.shape(settings))
        suspect = learn_returns(examiner)
        words = ["--command", command] if command else [runner.label]
        words += as_flags({k: v for k, v in options.items() if k not in _BUDGETS})

        if game is not None:
            result = replay(examiner, game, depth, bounds, "strict_witness" in options)
            return replace(result, required=settings.require)

        file = saved.file_for(Path(save_in), runner.label, settings.adapter) if save_in else None
        outcome: Counterexample | CheckResult | int
        found = saved.retry(examiner, file) if file and file.exists() else None
        outcome = found or hunt(examiner, suspect, progress)
        if isinstance(outcome, int):
            outcome = climb(examiner, _tested(examiner, outcome), executor, progress)
        if isinstance(outcome, CheckResult):
            return outcome
        return _saving(_failed(examiner, outcome, progress), file, words)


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


def _saving(result: CheckResult, file: Path | None, words: list[str]) -> CheckResult:
    if file is None or result.counterexample is None:
        return result
    try:
        write_counterexample(file, result.counterexample)
    except UsageError as error:
        return replace(result, notes=(*result.notes, f"Not saved: {error}"))
    again = shlex.join(["plyproof", "check", *words, "--game", str(file)])
    return replace(result, saved=str(file), replay=again)
