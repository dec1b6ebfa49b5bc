"""Repaired: a node where no move raised alpha is not stored."""
from math import inf


def solve(game, state):
    exact, at_least = {}, {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node), None
        if node in exact:
            return exact[node]
        if node in at_least and at_least[node] >= beta:
            return at_least[node], None
        best, choice = -inf, None
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                at_least[node] = best
                return best, choice
        if best > alpha:
            exact[node] = best, choice
        return best, choice

    value, move = search(state, -inf, inf)
    return game.to_move(state) * value, move
