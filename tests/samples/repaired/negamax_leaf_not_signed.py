"""Repaired: leaves are scored for the side to move."""
from math import inf


def _negamax(game, state):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -_negamax(game, game.play(state, move))[0]
        if score > best:
            best, choice = score, move
    return best, choice


def solve(game, state):
    value, move = _negamax(game, state)
    return game.to_move(state) * value, move
