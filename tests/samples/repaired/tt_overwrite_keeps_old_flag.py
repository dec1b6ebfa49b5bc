"""Repaired: a store replaces the whole entry."""
from math import inf


def solve(game, state):
    table = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node), None
        if node in table:
            flag, value = table[node]["flag"], table[node]["value"]
            if flag == "exact" or (flag == "lower" and value >= beta) or (flag == "upper" and value <= alpha):
                return value, None
        best, choice = -inf, None
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        flag = "upper" if best <= alpha else "lower" if best >= beta else "exact"
        table[node] = {"flag": flag, "value": best}
        return best, choice

    value, move = search(state, -inf, inf)
    return game.to_move(state) * value, move
