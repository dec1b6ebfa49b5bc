"""What a program's process reports for a proof. It is plain data: the prover reads the source."""

import msgspec

from plyproof.programs.erasing.skeleton import Conventions
from plyproof.programs.erasing.solver import Roles


class Observations(msgspec.Struct, frozen=True, tag=True):
    """The premises held on the watched runs."""

    conventions: Conventions
    values: dict[str, str]  # of the names that the search uses
    roles: Roles
    span: tuple[str, str]  # as text, since the ends can have any number of digits


class Obstacle(msgspec.Struct, frozen=True, tag=True):
    """Why there is no proof. It does not say that the search is wrong."""

    file: str
    line: int
    reason: str
    looks_wrong: bool = False  # it fails a small made-up game, or one side keeps the turn


class SearchProof(msgspec.Struct, frozen=True, tag=True):
    premises: tuple[str, ...]
    obligations: int
    smtlib: str
