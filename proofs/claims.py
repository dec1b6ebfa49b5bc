"""What the prover is asked, and how it says no."""

import linecache
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from plyproof.spec.game import MAX, MIN

Role: TypeAlias = Literal[
    "game",
    "state",
    "depth",
    "alpha",
    "beta",
    "side",  # +1 or -1
    "max_to_move",
    "min_to_move",
    "table",  # a fresh dict
    "oracle",  # an optimal move, where Min is to move
    "strategy",  # any legal move, for either player
    "hinted_game",  # spec.hints.HintedGame
    "forgetful_table",  # spec.hints.ForgetfulTable
    "matrix",
    "index",  # any integer
    "payoff",  # any number of the domain's kind, or infinity
    "int",  # of a user's claim, as is the next
    "bool",
]


@dataclass(frozen=True, kw_only=True)
class Domain:
    """The games that a claim is about. They have any size, and move orders may transpose."""

    payoffs: tuple[int, int] | None = (-1000, 1000)  # evaluations too; None for no bounds
    numbers: Literal["integers", "floats", "fractions"] = "integers"
    starters: tuple[int, ...] = (MAX, MIN)
    alternating: bool = True
    chance: bool = (
        False  # it may move anywhere after the start, and then the turns are in any order
    )
    terminal_start: bool = False
    last_mover_wins: bool = False  # the player to move at the end has not won
    fresh_states: bool = True  # no earlier call has seen a state of this game


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Called with these arguments, a function ends, raises nothing and meets its contract.

    With `returns="nothing"` there is no contract, so the claim is that its assertions hold.
    With "truth" it is a user's claim, which may also have premises, and must not return False.
    """

    roles: Mapping[str, Role]
    constants: Mapping[str, object] = field(default_factory=dict)
    returns: Literal["value", "move", "value,move", "move,value", "wins", "nothing", "truth"] = (
        "value,move"
    )
    view: Literal["max", "mover"] = "max"
    window: Literal["knuth-moore", "fishburn", "clamped", "full"] = "knuth-moore"
    witnesses: bool = False  # at a depth, it may reuse deeper results: see logic/witnesses.py
    domain: Domain = Domain()


class Place(NamedTuple):
    """A line of source."""

    file: str
    line: int

    @property
    def is_return(self) -> bool:
        return linecache.getline(*self).split()[:1] == ["return"]

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.line}"


@dataclass(frozen=True)
class Refusal:
    """Why there is no proof. It does not say that the solver is wrong."""

    place: Place
    reason: str
    out_of_budget: bool = False
    is_doubt: bool = False  # the reason is something that "may" happen

    def __str__(self) -> str:
        if self.is_doubt:  # a limit of the prover's, and no accusation
            return f"could not show that {self.place} will not {self.reason.removeprefix('may ')}"
        return f"{self.place} {self.reason}"


class Declined(Exception):
    """Ends an attempt from deep inside it. The prover turns it into a `Refusal`."""

    def __init__(self, reason: str, place: Place | None = None) -> None:
        self.reason, self.place = reason, place


class Doubt(Declined):
    """Something that "may" go wrong in a solver that is within the subset."""


def unmodelled(what: str, hint: str = "") -> Declined:
    """The refusal of something outside the subset."""
    return Declined(f"uses {what}, which the prover does not model{hint and '; '}{hint}")


class OutOfBudget(Exception):
    """Ends an attempt, wherever it has got to."""


@dataclass
class Budget:
    """Work is counted in z3's own units, and not timed, so that runs repeat."""

    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfBudget
