"""What a solver is handed: the game, an oracle, a strategy, hints, a matrix.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import (
    arbitrary,
    assume,
    claimed,
    either,
    ghost,
    in_recursion,
    needed,
    side_of,
    successor,
)
from plyproof.proofs.library.runs import Contents, Moves, Permuted
from plyproof.proofs.library.sequences import List, Sequence
from plyproof.proofs.library.storing import new_site, recall, remember
from plyproof.spec.game import CHANCE, MAX, MIN


class Game:
    """spec.game.Game"""

    def is_terminal(self, state: Any, /) -> Any:
        return ghost("terminal", state)

    def to_move(self, state: Any, /) -> Any:
        return side_of(state)

    def moves(self, state: Any, /) -> List:
        side_of(state)
        # Where some paths reorder them, it is cheaper to let all do so.
        is_shuffled = needed("moves", "any order") and in_recursion()
        return List(Permuted(Moves(state)) if is_shuffled else Moves(state))

    def play(self, state: Any, move: Any, /) -> Any:
        assert ghost("legal", state, move), "may play a move that is not legal there"
        side = side_of(state)
        if claimed("chance"):
            mover = CHANCE if arbitrary("bool") else MAX if arbitrary("bool") else MIN
            return successor(state, move, mover)
        return successor(
            state, move, -side if claimed("alternating") or arbitrary("bool") else side
        )

    def probability(self, state: Any, move: Any, /) -> Any:
        assert side_of(state) == CHANCE, "may ask for a probability where chance does not move"
        assert ghost("legal", state, move), "may ask for the probability of what is no outcome"
        return ghost("probability", state, move)

    def payoff(self, state: Any, /) -> Any:
        assert ghost("terminal", state), "may ask for the payoff of a game that is not over"
        return ghost("score", state)

    def evaluate(self, state: Any, /) -> Any:
        return ghost("score", state)


GAME = Game()


def worth(state: Any, move: Any, depth: int | None = None) -> Any:
    return ghost("value", GAME.play(state, move), None if depth is None else depth - 1)


def strategy(state: Any, /) -> Any:
    """Any legal move. It need not be the same one each time."""
    assert not ghost("terminal", state), "may ask for a move when the game is over"
    move = arbitrary("move")
    assume(ghost("legal", state, move))
    return move


def oracle(*game_and_state: Any) -> Any:
    state = game_and_state[-1]
    assert side_of(state) == MIN, "may ask the oracle where Max is to move"
    move = strategy(state)
    assume(worth(state, move) == ghost("value", state, None))
    return move


def _movers_value(state: Any) -> Any:
    return side_of(state) * ghost("value", state, None)


class HintedGame(Game):
    """spec.hints.HintedGame"""

    def bounds(self, state: Any, /) -> tuple[Any, Any]:
        low, high = ghost("hint", state, 0), ghost("hint", state, 1)
        assume(low <= _movers_value(state) <= high)
        assume(either(not ghost("terminal", state), low == high))
        return low, high

    def candidates(self, state: Any, /) -> Iterator[Any]:
        low, high = self.bounds(state)
        assert low < high, "may ask for candidates where the bounds have met"
        return _some_moves(state)


def _some_moves(state: Any) -> Iterator[Any]:
    optimal_seen = either(False, False)
    while arbitrary("bool"):
        move = strategy(state)
        optimal_seen = either(optimal_seen, worth(state, move) == ghost("value", state, None))
        yield move
    assume(optimal_seen)


HINTED_GAME = HintedGame()


class ForgetfulTable:
    """spec.hints.ForgetfulTable. It may already hold what any earlier search has stored."""

    def __init__(self) -> None:
        self._site = new_site()

    def recall(self, state: Any, low: int, high: int, /) -> Any:
        return (low, high) if arbitrary("bool") else recall(self._site, _movers_value(state))

    def store(self, state: Any, low: int, high: int, /) -> None:
        remember(self._site, _movers_value(state), (low, high))


class Cells(Contents):
    """The rows of a matrix, or the entries of one row."""

    def __init__(self, sizes: tuple[int, ...], row: int | None) -> None:
        self._sizes, self._row = sizes, row

    def _size(self) -> int:
        return self._sizes[0]

    def _at(self, index: int) -> Any:
        if self._row is None:
            return Sequence(Cells(self._sizes[1:], index))
        return ghost("entry", self._row, index)


def matrix() -> Sequence:
    rows, columns = arbitrary("int"), arbitrary("int")
    assume(rows > 0 and columns > 0)
    return Sequence(Cells((rows, columns), None))
