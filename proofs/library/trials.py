"""Code that changes nothing, and whose result is not used, needs no place on the main path.

A side path runs it once, from any state that it could start in, and so shows that it cannot raise.
If it turns out to change something, the translation starts again with `needed(site, "effects")`.
"""

from plyproof.proofs.library.certainties import CERTAINTIES, forget, is_table
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.logic.clauses import Goal
from plyproof.proofs.logic.terms import TRUE
from plyproof.proofs.symbols.paths import DeadEnd, Path, Trial
from plyproof.proofs.symbols.values import Value


@Primitive
def on_trial(path: Path, site: Value) -> Value:
    """True on the side path. If that may change a table's rows, both paths forget them."""
    if path.translation.findings.needed(site, "stores"):
        forget(path, *CERTAINTIES)
    return path.fresh("bool", "bool")


@Primitive
def changes_rows(path: Path) -> None:
    if path.trial:
        path.translation.findings.need(path.trial.site, "stores")


@Primitive
def begin_trial(path: Path, site: Value) -> None:
    path.trial = Trial(path.trial.site if path.trial else site, path.heap.copy(), path.trial)


@Primitive
def end_trial(path: Path) -> None:
    """The empty goal records that the path's lines can be reached."""
    _require_no_change(path, *CERTAINTIES)
    path.conclude(Goal(TRUE, "may go wrong"))
    raise DeadEnd


@Primitive
def leave_trial(path: Path) -> None:
    """For code that is tried on the main path, as its result is needed."""
    _require_no_change(path, "_count")
    path.trial = path.trial and path.trial.outer


def _require_no_change(path: Path, *ignored: str) -> None:
    assert path.trial
    for address, before in path.trial.heap.items():
        after = path.heap[address]
        if is_table(before):
            before, after = before.without(*ignored), after.without(*ignored)
        if after != before:
            path.has_effects()
