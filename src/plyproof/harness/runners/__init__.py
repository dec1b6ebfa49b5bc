"""What the checker needs of anything that can answer cases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from plyproof.core.cases import Answer, Case, Takes
from plyproof.core.settings import Settings
from plyproof.harness.isolation.limits import Limit


class AskOptions(NamedTuple):
    record: bool = False  # note each step of the search
    isolated: bool = False  # nothing may be left over from the case before
    meanwhile: Callable[[], object] | None = None  # for the checker to do while it would only wait


class Runner(Protocol):
    """A solver in a process of its own, started on demand."""

    @property
    def label(self) -> str:
        """Its name in reports."""

    def takes(self, settings: Settings) -> Takes:
        """Loads the solver. A `UsageError` says why that cannot be done."""

    def ask(
        self,
        cases: Sequence[Case],
        limits: Sequence[Limit],
        settings: Settings,
        options: AskOptions,
    ) -> list[Answer]:
        """Answers in order: at least one, and maybe no more once one has a `violation`."""

    def stop(self) -> None:
        """Ends the process. The next question starts a fresh one."""
