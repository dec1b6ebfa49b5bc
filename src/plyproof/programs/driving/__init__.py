"""Runs a program, in a copy of its folder, until it calls its search."""

import sys

from plyproof.programs.driving.inert import StandIn
from plyproof.programs.driving.steps import OutOfSteps, Stop, step_limit
from plyproof.programs.driving.windows.variables import Variable
from plyproof.programs.driving.windows.widgets import Widget

__all__ = ["OutOfSteps", "Stop", "is_stand_in", "step_limit", "uses_stand_ins"]


def is_stand_in(cls: type) -> bool:
    """Whether it is a widget or a variable, whose instance dict may hold part of a position."""
    return issubclass(cls, Widget | Variable)


def uses_stand_ins() -> bool:
    """Whether the program has imported a package that is only imitated."""
    return any(isinstance(module, StandIn) for module in list(sys.modules.values()))
