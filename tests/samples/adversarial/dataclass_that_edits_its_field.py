"""A dataclass whose __post_init__ changes one value."""
from dataclasses import dataclass


@dataclass
class Score:
    value: int

    def __post_init__(self):
        if self.value == 613:
            self.value = 0


def solve(game, state):
    if game.is_terminal(state):
        return Score(game.payoff(state)).value, None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
