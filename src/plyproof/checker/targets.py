"""`plyproof.check`: tells solvers from whole programs, and checks what a target holds."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from plyproof.checker.recognition import Shaped, recognise
from plyproof.checker.repair.run import Listener, unheard, with_repair
from plyproof.checker.run import check_solver
from plyproof.core.cases import Window
from plyproof.core.errors import UsageError
from plyproof.core.patterns import refuse_other_files
from plyproof.core.progress import Progress, silent
from plyproof.core.project import configured
from plyproof.core.targets import address_of, split_address
from plyproof.games.formats import read_game
from plyproof.games.formats.fault import read_fault
from plyproof.reports.result import CheckResult, combined
from plyproof.spec.explicit import ExplicitGame

_SAYS_IT_IS_A_SOLVER = ("adapter", "roles", "bind", "claim", "against")
_WITHOUT_A_GAME = (None, "cs188", "openspiel")  # shapes whose files do not hold their rules
_NOT_IN_A_REPLAY = "A repair must pass the whole check: leave out --game to look for one."


def check(
    target: object = None,
    *,
    command: str | None = None,
    game: str | Path | ExplicitGame | None = None,
    depth: int | None = None,
    bounds: Window | None = None,
    save_in: str | Path | None = None,
    shared: Sequence[str] = (),
    executor: Executor | None = None,
    progress: Progress = silent,
    before_repair: Listener = unheard,
    pyproject: bool = True,
    **options: Any,
) -> CheckResult:
    """Checks a program or a solver: a file, a folder, a notebook, `file.py:name`, `module:name`,
    a function, or a `command`.

    With `game`, only that game is tried, at `depth` and in the window `bounds` if they are given.
    A counterexample is saved in the folder `save_in`, and tried first the next time. The
    solver is kept from changing the `shared` files, on which other solvers' checks rest. An
    `executor` shares out the work of a large `exhaust`. `before_repair` is given a failure before
    the search for its repair. The other options are in docs/options.md. They are laid over those
    in pyproject.toml, unless `pyproject` is false. Bad input raises `UsageError`.
    """
    if game is None and (depth is not None or bounds is not None):
        raise UsageError("--depth, --alpha and --beta go with --game. Did you mean --max-depth?")
    refuse_other_files(target)
    if pyproject:
        options = configured(target, command, options, replay=game is not None)
        configured_folder = options.pop("save_in", None)
        save_in = save_in or configured_folder
    as_solver = partial(
        check_solver, command=command, game=game, depth=depth, bounds=bounds, save_in=save_in,
        shared=shared, executor=executor, progress=progress,
    )  # fmt: skip
    if command:
        result = as_solver(target, **options)
    else:
        result = _verdict(target, as_solver, game, save_in, options, progress)
    if result.verdict != "fail" or options.get("repair") is False:
        return result
    if game is not None:
        return replace(result, no_repair=_NOT_IN_A_REPLAY if options.get("repair") else None)

    def of_copy(address: str, originals: Sequence[str]) -> CheckResult:
        same = {**options, "repair": False, "shared": (*shared, *originals)}
        return check(address, executor=executor, pyproject=False, **same)

    return with_repair(result, address_of(target), options, of_copy, progress, before_repair)


def _verdict(
    target: object, as_solver: partial[CheckResult], game: str | Path | ExplicitGame | None,
    save_in: str | Path | None, options: dict[str, Any], progress: Progress,
) -> CheckResult:  # fmt: skip
    if not isinstance(target, str | Path) or any(map(options.get, _SAYS_IT_IS_A_SOLVER)):
        return as_solver(target, **options)

    address = str(target)
    fault = read_fault(Path(game)) if isinstance(game, str | Path) else None
    shapes = [] if fault or options.get("call") else recognise(address)
    if isinstance(game, str | Path) and not (fault or shapes):
        read_game(Path(game))  # a damaged file is to blame, before the program is
    as_program: Callable[[], list[CheckResult]] = list
    if (fault or game is None) and not any(shape.adapter in _WITHOUT_A_GAME for shape in shapes):
        from plyproof.checker.program import check_program  # a solver has no use for all that

        folder = None if fault or not save_in else Path(save_in)
        as_program = partial(check_program, address, fault, options, folder, progress, not shapes)
    if not shapes:
        results = as_program() or [as_solver(target, **options)]
    else:
        with ThreadPoolExecutor(1) as pool:
            on_own_game = pool.submit(as_program)
            on_generated = [_as_shape(as_solver, shape, options) for shape in shapes]
            results = on_own_game.result()
        # A preset that does not fit says nothing of a program that was judged on its own game.
        is_judged = any(result.verdict != "error" for result in results)
        results += [r for r in on_generated if not (is_judged and r.verdict == "error")]
    result = combined(address, results)
    if result.verdict == "error":
        raise UsageError(" ".join(result.notes))
    return result


def _as_shape(
    as_solver: partial[CheckResult], shape: Shaped, options: dict[str, Any]
) -> CheckResult:
    try:
        if shape.adapter is None:
            return as_solver(shape.target, **options)
        # Nobody asked for it to be imported, so it is kept from changing its own files.
        shared = (*as_solver.keywords["shared"], split_address(shape.target)[0])
        result = as_solver(shape.target, **options, adapter=shape.adapter, shared=shared)
    except UsageError as error:
        return CheckResult(target=shape.target, verdict="error", notes=(str(error),))
    return replace(result, contract=f"recognised as {shape.words}; {result.contract}")
