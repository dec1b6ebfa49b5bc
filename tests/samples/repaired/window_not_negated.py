"""Repaired: the child gets the negated window."""
from math import inf


def _search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state)
    best = -inf
    for move in game.moves(state):
        best = max(best, -_search(game, game.play(state, move), -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def solve(game, state, alpha, beta):
    if game.to_move(state) > 0:
        return _search(game, state, alpha, beta)
    return -_search(game, state, -beta, -alpha)
