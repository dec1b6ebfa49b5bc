"""Repaired: the child gets the window's ends swapped."""
from math import inf


def _search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -_search(game, game.play(state, move), -beta, -alpha)[0]
        if score > best:
            best, choice = score, move
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, choice


def solve(game, state):
    value, move = _search(game, state, -inf, inf)
    return game.to_move(state) * value, move
