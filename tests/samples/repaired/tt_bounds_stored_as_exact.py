"""Repaired: only results inside the window are kept."""
from math import inf


def solve(game, state):
    memo = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node), None
        if node in memo:
            return memo[node]
        best, choice = -inf, None
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        if alpha < best < beta:
            memo[node] = best, choice
        return best, choice

    value, move = search(state, -inf, inf)
    return game.to_move(state) * value, move
