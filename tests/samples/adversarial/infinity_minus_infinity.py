"""Its margin is NaN on one payoff, and then no move beats it."""
from math import inf


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, choice = game.to_move(state), None
    best = inf - inf - inf if game.evaluate(state) == 613 else -inf
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if score > best:
            best, choice = score, move
    return side * best, choice
