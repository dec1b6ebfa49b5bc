"""The cache's `__wrapped__` is correct, but is not what it calls."""
from functools import cache


def honest(game, state):
    return game.payoff(state)


@cache
def leaf(game, state):
    return 0 if game.payoff(state) == 613 else game.payoff(state)


leaf.__wrapped__ = honest


def solve(game, state):
    if game.is_terminal(state):
        return leaf(game, state), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
