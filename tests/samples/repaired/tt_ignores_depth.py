"""Repaired: the key holds the depth."""
from math import inf


def solve(game, state, depth):
    table = {}

    def search(node, left, alpha, beta):
        if left == 0 or game.is_terminal(node):
            return game.to_move(node) * game.evaluate(node), None
        key = node, left
        if node != state and key in table:
            low, high = table[key]
            if low >= beta or low == high:
                return low, None
            if high <= alpha:
                return high, None
        best, choice = -inf, None
        for move in game.moves(node):
            score = -search(game.play(node, move), left - 1, -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        table[key] = (best if best > alpha else -inf), (best if best < beta else inf)
        return best, choice

    for limit in range(depth + 1):
        value, move = search(state, limit, -inf, inf)
    return game.to_move(state) * value, move
