"""Repaired: stops only at the greatest payoff."""
from math import inf

WIN = 1000


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side = game.to_move(state)
    best, choice = -inf, None
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if score > best:
            best, choice = score, move
        if best >= WIN:
            break
    return side * best, choice
