"""What the results of all commands have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from plyproof.core.display import Displayed


class Status(IntEnum):
    """The exit status. Its name is the first word of a report."""

    PASS = 0
    FAIL = 1  # a fault was found
    ERROR = 2  # bad usage or input: no verdict
    SHORT = 3  # no fault, but less was shown than was required


def worst(statuses: Iterable[int]) -> int:
    """The exit status of several results: bad input, then a fault, then a level not reached."""
    order: list[int] = [Status.PASS, Status.SHORT, Status.FAIL, Status.ERROR]
    return max(statuses, key=order.index, default=Status.PASS)


class Result(Displayed, ABC):
    """True if all holds. `str()` gives the report."""

    target: str | None

    @property
    @abstractmethod
    def exit_status(self) -> Status: ...

    @property
    def subject(self) -> str:
        """What was judged."""
        return str(self.target)

    @property
    @abstractmethod
    def headline(self) -> str:
        """The outcome in a few words."""

    @property
    def violation(self) -> str:
        """The kind of fault, for programs to read; empty if there is none."""
        return ""

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    def __bool__(self) -> bool:
        return self.exit_status is Status.PASS
