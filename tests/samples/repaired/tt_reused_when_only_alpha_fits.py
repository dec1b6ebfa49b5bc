"""Repaired: an entry is reused only if its window holds the current one."""
from math import inf


def solve(game, state, alpha, beta):
    seen = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.payoff(node)
        if node in seen:
            old_alpha, old_beta, value = seen[node]
            if old_alpha <= alpha and beta <= old_beta:
                return value
        side = game.to_move(node)
        best, low, high = -side * inf, alpha, beta
        for move in game.moves(node):
            value = search(game.play(node, move), low, high)
            if side > 0:
                best, low = max(best, value), max(low, value)
            else:
                best, high = min(best, value), min(high, value)
            if low >= high:
                break
        seen[node] = alpha, beta, best
        return best

    return search(state, alpha, beta)
