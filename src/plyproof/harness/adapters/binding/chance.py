"""Binds a solver that is written for games with chance, so that it gets them unasked."""

from collections.abc import Mapping
from typing import Any

from plyproof.core.settings import Chance, Settings, settings_from
from plyproof.harness.adapters.binding.board import StandInBoard
from plyproof.harness.adapters.binding.names import merge_roles
from plyproof.harness.adapters.binding.solver import BoundSolver, host_of
from plyproof.harness.source.chance import handles_chance
from plyproof.harness.source.outline import outline_around


def gets_chance(target: Any, settings: Settings, roles: Mapping[str, str]) -> bool:
    """Whether the options ask for chance, or the solver's source does."""
    source = outline_around(host_of(target, merge_roles(roles, settings.roles)).function)
    return settings.chance != "none" or bool(source and handles_chance(*source))


def bound_with_chance(
    target: Any,
    settings: Settings,
    roles: Mapping[str, str],
    board: type[StandInBoard],
    kind: Chance,
) -> BoundSolver:
    """`kind` is the chance that it gets, unless the settings name another."""
    if settings.chance == "none":
        settings = settings_from(settings.changes() | {"chance": kind})
    solver = BoundSolver(target, settings, roles, board)
    solver.defaults["chance"] = kind
    return solver
