"""Repaired: a fail-low is an upper bound and a fail-high a lower one."""
from math import inf

EXACT, LOWER, UPPER = range(3)


def solve(game, state):
    table = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node), None
        if node in table:
            flag, value, move = table[node]
            if flag == EXACT or (flag == LOWER and value >= beta) or (flag == UPPER and value <= alpha):
                return value, move
        best, choice = -inf, None
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -max(alpha, best))[0]
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        flag = UPPER if best <= alpha else LOWER if best >= beta else EXACT
        table[node] = flag, best, choice
        return best, choice

    value, move = search(state, -inf, inf)
    return game.to_move(state) * value, move
