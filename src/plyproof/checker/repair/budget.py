"""How much work the search for a repair may do. It is counted, so that a report repeats.

The unit is the testing that one check does by default: some three seconds.
"""

import os

from plyproof.core.settings import Settings
from plyproof.reports.result import CheckResult

START = 0.15  # of a new interpreter
_HIGHER_LEVELS = 1.0  # a proof, or exhaustion
_LEAST_CHECK = 0.5  # so that a small --games does not starve the search
_WHEN_ASKED, _FOR_A_WORKAROUND = 16, 4  # whole checks
_GUARD_SECONDS = 8  # of the processor for each unit, as a window can be slow in what is not counted


class OutOfBudget(Exception):
    """What is left would not pay for a whole check, and so nothing more could be offered."""


class RepairBudget:
    """Unless a repair was asked for, it has the work that the failed check is known to have done.

    A check ends soon after a failure, so that seldom pays for a whole check of an edit.
    """

    def __init__(self, failed: CheckResult, settings: Settings) -> None:
        checks = failed.checks or (failed,)
        testing = START + settings.games / Settings().games
        higher = _HIGHER_LEVELS * (settings.up_to != "tested")
        self.whole_check = len(checks) * (testing + higher)
        self.is_asked_for = bool(settings.repair)
        unit = max(self.whole_check, _LEAST_CHECK) if self.is_asked_for else 0
        self._left = _WHEN_ASKED * unit or sum(check.work for check in checks)
        self._held_back = _FOR_A_WORKAROUND * unit
        self._guard = _seconds_used() + _GUARD_SECONDS * max(self._left + self._held_back, 1)

    def allows(self, work: float) -> bool:
        """Whether a whole check could still follow that much."""
        return self._left >= work + self.whole_check

    def reserve(self, work: float) -> None:
        """Before a step that may take that much."""
        if not self.allows(work) or _seconds_used() > self._guard:
            raise OutOfBudget

    def spend(self, work: float) -> None:
        self._left -= work

    def release(self) -> None:
        """Once the search for a true repair is over."""
        self._left, self._held_back = self._left + self._held_back, 0


def _seconds_used() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
