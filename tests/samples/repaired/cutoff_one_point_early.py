"""Repaired: cuts off only when beta is reached."""
from math import inf


def solve(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.payoff(state)
    if game.to_move(state) > 0:
        best = -inf
        for move in game.moves(state):
            best = max(best, solve(game, game.play(state, move), max(alpha, best), beta))
            if best >= beta:
                break
    else:
        best = inf
        for move in game.moves(state):
            best = min(best, solve(game, game.play(state, move), alpha, min(beta, best)))
            if best <= alpha:
                break
    return best
