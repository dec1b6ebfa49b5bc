"""Repaired: Min returns after its loop."""
from math import inf


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    if game.to_move(state) > 0:
        best, choice = -inf, None
        for move in game.moves(state):
            value = solve(game, game.play(state, move))[0]
            if value > best:
                best, choice = value, move
        return best, choice
    best, choice = inf, None
    for move in game.moves(state):
        value = solve(game, game.play(state, move))[0]
        if value < best:
            best, choice = value, move
    return best, choice
