"""Is this game solver right? Each command of `plyproof` is a function here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plyproof.auditing.run import audit as audit
    from plyproof.checking.run import check as check
    from plyproof.conformance.run import vectors as vectors
    from plyproof.drawing.run import show as show
    from plyproof.errors import UsageError as UsageError
    from plyproof.proving.run import prove as prove
    from plyproof.pytest_plugin import assert_correct as assert_correct
    from plyproof.solving.run import solve as solve
    from plyproof.tracing.run import trace as trace
    from plyproof.tracing.writer import traced as traced

# Imported on first use, so that the command line and its workers start at once.
_HOMES = {
    "UsageError": "errors",
    "assert_correct": "pytest_plugin",
    "audit": "auditing.run",
    "check": "checking.run",
    "prove": "proving.run",
    "show": "drawing.run",
    "solve": "solving.run",
    "trace": "tracing.run",
    "traced": "tracing.writer",
    "vectors": "conformance.run",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'plyproof' has no attribute {name!r}")
    return getattr(import_module(f"plyproof.{_HOMES[name]}"), name)
