"""Counts towards a bound that it never reaches."""
from math import inf


def solve(game, state):
    if game.is_terminal(state):
        count = 0
        while game.payoff(state) == 613 and count < inf:
            count += 1
        return game.payoff(state), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
