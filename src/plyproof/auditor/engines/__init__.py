"""The kinds of engine that an audit can question: one a module."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.core.cases import Answer

# Each way to read one reply, as `(0, 2)` may be a move, or a value and a move. Moves are by name.
# It is empty where the engine has nothing to say, and owes nothing.
Readings: TypeAlias = tuple[Answer, ...]


class Question(NamedTuple):
    position: str
    seconds: float


class Terms(NamedTuple):
    """What holds for a run of questions."""

    solved: SolvedSurvey
    depth: int | None  # in the engine's own units
    guesses: bool  # whether the game's own `evaluate` stands at the depth limit
    seed: int  # of Python's `random`
    isolated: bool = False  # nothing may be left over from the question before


class Engine(Protocol):
    @property
    def label(self) -> str:
        """Its name in reports."""

    def takes_depth(self) -> bool:
        """Loads the engine. A `UsageError` says why that cannot be done."""

    def ask(self, questions: Sequence[Question], terms: Terms) -> Generator[Readings, None, None]:
        """Replies in order, and maybe no more once it has hung or its process is lost."""

    def stop(self) -> None:
        """Ends its process. The next question starts a fresh one."""
