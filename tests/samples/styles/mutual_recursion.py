"""Style: the textbook's max_value and min_value, which call each other and return pairs."""
import math


def max_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.payoff(state), None
    v, move = -math.inf, None
    for a in game.moves(state):
        v2, _ = min_value(game, game.play(state, a), alpha, beta)
        if v2 > v:
            v, move = v2, a
            alpha = max(alpha, v)
        if v >= beta:
            return v, move
    return v, move


def min_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.payoff(state), None
    v, move = math.inf, None
    for a in game.moves(state):
        v2, _ = max_value(game, game.play(state, a), alpha, beta)
        if v2 < v:
            v, move = v2, a
            beta = min(beta, v)
        if v <= alpha:
            return v, move
    return v, move


def solve(game, state):
    search = max_value if game.to_move(state) == 1 else min_value
    return search(game, state, -math.inf, math.inf)
