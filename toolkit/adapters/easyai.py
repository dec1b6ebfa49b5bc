"""easyAI: its `AI(depth)(game)` classes, and its two `solve_with_*` functions."""

from collections.abc import Callable
from copy import copy
from typing import Any, Self

from plyproof.adapters import Adapter
from plyproof.core.settings import Settings
from plyproof.spec.game import MAX, MIN, Game, Payoff


class TwoPlayerGame:
    """A game as easyAI sees it: the solver switches players, and scores are the mover's."""

    players = None

    def __init__(self, game: Game[Any, Any], state: Any) -> None:
        self._game, self._line = game, (state,)
        self.current_player = 1 if game.to_move(state) == MAX else 2

    def possible_moves(self) -> list[Any]:
        return list(self._game.moves(self._line[-1]))

    def make_move(self, move: Any) -> None:
        self._line += (self._game.play(self._line[-1], move),)

    def switch_player(self) -> None:
        self.current_player = 3 - self.current_player

    def is_over(self) -> bool:
        return self._game.is_terminal(self._line[-1])

    def scoring(self) -> Payoff:
        return self._game.evaluate(self._line[-1]) * (MAX if self.current_player == 1 else MIN)

    def ttentry(self) -> Any:
        return self._line[-1]

    def ttrestore(self, entry: Any) -> None:
        self._line = (entry,)

    def copy(self) -> Self:
        return copy(self)


def wrap(target: Any, settings: Settings) -> Callable[..., Any]:
    def solve(game: Game[Any, Any], state: Any, depth: int) -> Any:
        return target(depth)(TwoPlayerGame(game, state))

    return solve


ADAPTER = Adapter(wrap, {"returns": "move", "view": "mover", "payoffs": (-40, 40), "max_depth": 12})
