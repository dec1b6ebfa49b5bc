"""`plyproof.prove`."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, overload

from plyproof.checker.proved.program import prove_program
from plyproof.checker.proved.result import ProveResult, ProveResults
from plyproof.checker.proved.task import ProofTask
from plyproof.checker.tested.examiner import Examiner
from plyproof.checker.tested.probes import probe
from plyproof.core.errors import UsageError
from plyproof.core.project import configured
from plyproof.core.targets import target_of
from plyproof.harness.runners.defaults import settings_for
from plyproof.harness.runners.python import PythonRunner
from plyproof.reports.contract import contract


@overload
def prove() -> tuple[ProveResult, ...]: ...
@overload
def prove(target: object, *, written: bool = False, **options: Any) -> ProveResult: ...
def prove(
    target: object = None, *, written: bool = False, **options: Any
) -> ProveResult | tuple[ProveResult, ...]:
    """Proves a solver from its source: a function, `file.py`, `file.py:name` or `module:name`.

    The options are those of `check`. The target may also be the name of one of the project's
    theorems; with no target, it proves each. `written` prepares `to_markdown` and `to_latex`.
    Bad input raises `UsageError`.
    """
    if target is None:
        return ProveResults(theorems(options, written=written))
    if is_theorem(target):
        return next(theorems(options, written=written, name=str(target)))
    options = configured(target, None, options)
    options.pop("save_in", None)
    if of_program := prove_program(target, options, written):
        return of_program
    runner = PythonRunner(target_of(target))
    with ExitStack() as stack:
        stack.callback(runner.stop)
        settings = settings_for(runner, options)
        examiner, _ = probe(Examiner(runner, settings, runner.takes(settings)))
    settings = examiner.settings
    with closing(ProofTask(runner.target, settings, explain=True, write=written)) as task:
        attempt = task.result()
    proviso = "".join(f"; {each}" for each in attempt.grounds.provisos()) if attempt.grounds else ""
    return ProveResult(
        target=runner.label,
        verdict="pass" if attempt.proved else "unknown",
        claim=f"contract: {contract(examiner.takes, settings)}{proviso}",
        reason=attempt.reason,
        source=attempt.source,
        grounds=attempt.grounds,
        obligations=attempt.obligations,
        seconds=attempt.seconds,
        invariants=attempt.invariants,
        smtlib=attempt.smtlib,
        written=attempt.written,
    )


def is_theorem(target: object) -> bool:
    if not (isinstance(target, str) and target.isidentifier()):
        return False
    from plyproof.proofs.theorems.listing import THEOREMS

    return any(theorem.name == target for theorem in THEOREMS)


def theorems(
    options: Mapping[str, Any],
    executor: Executor | None = None,
    written: bool = False,
    name: str = "",
) -> Iterator[ProveResult]:
    """One result after another, as each is proved."""
    from plyproof.checker.proved.theorems import prove_theorem
    from plyproof.proofs.theorems.listing import THEOREMS

    if options:
        raise UsageError(
            f"--{min(options).replace('_', '-')} describes a solver, so give a target that is one"
        )
    chosen = [theorem for theorem in THEOREMS if name in ("", theorem.name)]
    return (executor.map if executor else map)(partial(prove_theorem, write=written), chosen)
