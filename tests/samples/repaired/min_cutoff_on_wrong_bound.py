"""Repaired: Min cuts off against alpha."""
from math import inf


def solve(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.payoff(state)
    if game.to_move(state) > 0:
        value = -inf
        for move in game.moves(state):
            value = max(value, solve(game, game.play(state, move), alpha, beta))
            if value >= beta:
                return value
            alpha = max(alpha, value)
        return value
    value = inf
    for move in game.moves(state):
        value = min(value, solve(game, game.play(state, move), alpha, beta))
        if value <= alpha:
            return value
        beta = min(beta, value)
    return value
