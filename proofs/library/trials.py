"""Code that changes nothing, and whose result is not used, needs no place on the main path.

A side path runs it once, from any state that it could start in, and so shows that it cannot raise.
If it turns out to change something, the translation starts again with `needed(site, "effects")`.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from typing import Any

from plyproof.proofs.library.certainties import CERTAINTIES, forget, is_table
from plyproof.proofs.library.primitives import Primitive, arbitrary, needed
from plyproof.proofs.symbols.paths import EDITED, DeadEnd, Path, Trial
from plyproof.proofs.symbols.values import Const, Publish, Value


def on_trial(site: Any) -> Any:
    """True on the side path. If that may change a table, both paths forget what they knew of it."""
    if needed(site, "stores"):
        _publish()
        _forget()
    return arbitrary("bool")


def end_trial() -> None:
    if _may_store():
        _publish()
    _end()


_publish = Primitive(lambda path: Publish())
_forget = Primitive(lambda path: forget(path, *CERTAINTIES))


@Primitive
def _may_store(path: Path) -> Value:
    assert path.trial
    return Const(path.translation.findings.needed(path.trial.site, "stores"))


@Primitive
def changes_rows(path: Path) -> None:
    if path.trial:
        path.translation.findings.need(path.trial.site, "stores")


@Primitive
def begin_trial(path: Path, site: Value) -> None:
    path.trial = Trial(path.trial.site if path.trial else site, path.heap.copy(), path.trial)


@Primitive
def _end(path: Path) -> None:
    _require_no_change(path, *CERTAINTIES)
    assert path.trial
    assert all(at in path.trial.heap for at, whole in path.heap.items() if EDITED in whole.names)
    path.end_detour()
    raise DeadEnd


@Primitive
def leave_trial(path: Path) -> None:
    """For code that is tried on the main path, as its result is needed."""
    _require_no_change(path, "_count")
    assert path.trial
    if any(EDITED in whole.names for at, whole in path.heap.items() if at not in path.trial.heap):
        path.has_effects()
    path.trial = path.trial and path.trial.outer


def _require_no_change(path: Path, *ignored: str) -> None:
    assert path.trial
    for address, before in path.trial.heap.items():
        after = path.heap[address]
        if is_table(before):
            before, after = before.without(*ignored), after.without(*ignored)
        if after != before:
            path.has_effects()
