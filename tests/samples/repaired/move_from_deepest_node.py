"""Repaired: only the root writes its move."""
from math import inf


def solve(game, state):
    chosen = None

    def search(node, ply):
        nonlocal chosen
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node)
        best = -inf
        for move in game.moves(node):
            score = -search(game.play(node, move), ply + 1)
            if score > best:
                best = score
                if ply == 0:
                    chosen = move
        return best

    value = search(state, 0)
    return game.to_move(state) * value, chosen
