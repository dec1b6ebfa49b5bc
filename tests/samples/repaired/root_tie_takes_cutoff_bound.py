"""Repaired: the root changes its move only for a better score."""
from math import inf


def _search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state)
    best = -inf
    for move in game.moves(state):
        best = max(best, -_search(game, game.play(state, move), -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best


def solve(game, state):
    best, choice = -inf, None
    for move in game.moves(state):
        score = -_search(game, game.play(state, move), -inf, -best)
        if score > best:
            best, choice = score, move
    return game.to_move(state) * best, choice
