"""The kinds of engine that an audit can question: one a module.

An engine is asked about positions of one real game. Those that run code do so through the same
runners as `check`, and only turn a position into a request, and a reply into the game's conditions.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.core.cases import Answer

# Each way to read one reply, as `(0, 2)` may be a move, or a value and a move. Moves are by name.
# It is empty where the engine has nothing to say, and owes nothing.
Readings: TypeAlias = tuple[Answer, ...]


class Conditions(NamedTuple):
    """What holds for a run of questions."""

    solved: SolvedSurvey
    depth: int | None  # in the engine's own units
    guesses: bool  # whether the game's own `evaluate` stands at the depth limit
    seed: int  # of Python's `random`
    isolated: bool = False  # nothing may be left over from the question before


class Engine(Protocol):
    own_scores: bool  # it is never shown the game's payoffs

    @property
    def label(self) -> str:
        """Its name in reports."""

    def takes_depth(self) -> bool:
        """Loads the engine. A `UsageError` says why that cannot be done."""

    def ask(
        self, positions: Sequence[str], seconds: float, conditions: Conditions
    ) -> Generator[Readings, None, None]:
        """Replies in order, and each within `seconds`; maybe no more once one is fatal."""

    def stop(self) -> None:
        """Ends its process. The next question starts a fresh one."""
