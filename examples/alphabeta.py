"""A correct alpha-beta search."""

from math import inf


def solve(game, state):
    score, move = search(game, state, -inf, inf)
    return game.to_move(state) * score, move


def search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -search(game, game.play(state, move), -beta, -max(alpha, best))[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    return best, choice
