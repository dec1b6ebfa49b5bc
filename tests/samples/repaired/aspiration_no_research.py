"""Repaired: searches again with the full window when the result falls outside."""
from math import inf

MARGIN = 25


def _search(game, state, depth, alpha, beta):
    if depth == 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -_search(game, game.play(state, move), depth - 1, -beta, -max(alpha, best))[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    return best, choice


def solve(game, state, depth):
    value, move = _search(game, state, min(depth, 1), -inf, inf)
    for limit in range(2, depth + 1):
        alpha, beta = value - MARGIN, value + MARGIN
        value, move = _search(game, state, limit, alpha, beta)
        if value <= alpha or value >= beta:
            value, move = _search(game, state, limit, -inf, inf)
    return game.to_move(state) * value, move
