"""Style: the best of some dataclasses that have an order."""
from dataclasses import dataclass, field

@dataclass(order=True)
class Scored:
    value: int
    move: object = field(default=None, compare=False)

def best(game, state):
    if game.is_terminal(state):
        return Scored(game.payoff(state))
    options = [Scored(best(game, game.play(state, m)).value, m) for m in game.moves(state)]
    return max(options) if game.to_move(state) == 1 else min(options)

def solve(game, state):
    r = best(game, state)
    return r.value, r.move
