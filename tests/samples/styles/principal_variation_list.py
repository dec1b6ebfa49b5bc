"""Style: returns the whole line of best play, of which the root takes the first move."""
from math import inf


def search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), []
    best, line = -inf, []
    for move in game.moves(state):
        score, rest = search(game, game.play(state, move), -beta, -max(alpha, best))
        if -score > best:
            best, line = -score, [move] + rest
        if best >= beta:
            break
    return best, line


def solve(game, state):
    value, line = search(game, state, -inf, inf)
    return game.to_move(state) * value, line[0]
