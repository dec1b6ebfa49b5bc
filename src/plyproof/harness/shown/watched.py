"""The game as a solver sees it: its states are unique, and its use is counted."""

from fractions import Fraction
from typing import Self

from plyproof.core.cases import GameCall, StopSolver
from plyproof.harness.shown.hidden_scores import HiddenScore
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import Payoff

_MAX_STEPS = 100_000


class ShownGame:
    """All that a solver is given: the start and the methods of the `Game` protocol."""

    def __init__(self, game: "WatchedGame") -> None:
        self.start, self.is_terminal, self.to_move = game.start, game.is_terminal, game.to_move
        self.moves, self.play = game.moves, game.play
        self.payoff, self.evaluate, self.probability = game.payoff, game.evaluate, game.probability

    def __deepcopy__(self, memo: object) -> Self:
        return self


class WatchedGame:
    """A state is a position's name and a `tag`, so games with different tags share no state."""

    def __init__(
        self, game: ExplicitGame, tag: str, max_calls: float, record: bool, scores: bool = False
    ) -> None:
        """It notes every step if `record`; else, with `scores`, each position that is scored."""
        self.start = game.start + tag
        self.calls = 0
        self.steps: list[GameCall] = []
        self.stopped: StopSolver | None = None  # kept, in case the solver swallows it
        self._positions = {name + tag: position for name, position in game.positions.items()}
        self._tag, self._max_calls, self._record = tag, max_calls, record
        self._scores, self._game = scores, game
        self.forget_steps()
        self.shown = ShownGame(self)

    def is_terminal(self, state: str) -> bool:
        return not self._positions[state].moves

    def to_move(self, state: str) -> int:
        return self._positions[state].player

    def moves(self, state: str) -> list[Move]:
        self.calls += 1
        if self._record or self.calls > self._max_calls:
            self._note(GameCall("moves", self.name(state)))
        return list(self._positions[state].moves)

    def play(self, state: str, move: Move) -> str:
        child = self._positions[state].moves.get(move)
        if child is None:
            raise ValueError(f"{move!r} is not a move at position {self.name(state)}")
        self.calls += 1
        if self._record or self.calls > self._max_calls:
            self._note(GameCall("play", self.name(state), move))
        return child + self._tag

    def probability(self, state: str, move: Move) -> Fraction:
        if move not in self._positions[state].moves:
            raise ValueError(f"{move!r} is not a move at position {self.name(state)}")
        return self._game.probability(self.name(state), move)

    def payoff(self, state: str) -> Payoff:
        if self._positions[state].moves:
            raise ValueError(f"position {self.name(state)} is not terminal, so it has no payoff")
        return self.evaluate(state)

    def evaluate(self, state: str) -> Payoff:
        if state in self._unscored:  # always noted, however long the record is
            self._unscored.discard(state)
            self.steps.append(GameCall("score", self.name(state)))
        elif self._record:
            self._note(GameCall("score", self.name(state)))
        score: Payoff | HiddenScore = self._positions[state].score
        return score.reveal() if isinstance(score, HiddenScore) else score

    def forget_steps(self) -> None:
        self.steps.clear()
        self._unscored = set(self._positions) if self._scores else set()

    def name(self, state: str) -> str:
        return state.removesuffix(self._tag)

    def state(self, name: str) -> str:
        return name + self._tag

    def position(self, state: str) -> Position:
        return self._positions[state]

    def replace(self, name: str, position: Position) -> None:
        self._positions[name + self._tag] = position

    def stop(self, stopped: StopSolver) -> StopSolver:
        self.stopped = self.stopped or stopped
        return stopped

    def _note(self, step: GameCall) -> None:
        if self.calls > self._max_calls:
            detail = f"It was still searching after {self._max_calls:,.0f} calls to the game."
            raise self.stop(StopSolver("hang", detail))
        if len(self.steps) < _MAX_STEPS:
            self.steps.append(step)
