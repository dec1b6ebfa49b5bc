"""Style: collects the moves that tie for the best, and returns the first."""
from math import inf


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, ties = game.to_move(state), -inf, []
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if score > best:
            best, ties = score, [move]
        elif score == best:
            ties.append(move)
    return side * best, ties[0]
