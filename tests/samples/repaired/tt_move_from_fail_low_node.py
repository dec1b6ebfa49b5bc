"""Repaired: only a pass that fails high writes its move."""
from math import inf


def solve(game, state):
    best_move = {}

    def test(node, gamma):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node)
        best, choice = -inf, None
        for move in game.moves(node):
            score = -test(game.play(node, move), 1 - gamma)
            if score > best:
                best, choice = score, move
            if best >= gamma:
                break
        if best >= gamma:
            best_move[node] = choice
        return best

    guess, lower, upper = 0, -inf, inf
    while lower < upper:
        gamma = max(guess, lower + 1)
        guess = test(state, gamma)
        if guess >= gamma:
            lower = guess
        else:
            upper = guess
    return game.to_move(state) * guess, best_move.get(state)
