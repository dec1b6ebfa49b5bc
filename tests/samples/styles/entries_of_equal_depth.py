"""Style: entries hold their depth and are used only at that depth; flags narrow the window."""
from math import inf

EXACT, LOWERBOUND, UPPERBOUND = 0, 1, 2


def solve(game, state, depth, alpha, beta):
    table = {}

    def search(node, depth, alpha, beta):
        entry = table.get(node)
        if entry is not None and entry[0] == depth:
            _, value, flag = entry
            if flag == EXACT:
                return value
            elif flag == LOWERBOUND:
                alpha = max(alpha, value)
            elif flag == UPPERBOUND:
                beta = min(beta, value)
            if alpha >= beta:
                return value
        if depth == 0 or game.is_terminal(node):
            return game.evaluate(node)
        a, b = alpha, beta
        if game.to_move(node) == 1:
            value = -inf
            for move in game.moves(node):
                value = max(value, search(game.play(node, move), depth - 1, a, b))
                a = max(a, value)
                if a >= b:
                    break
        else:
            value = inf
            for move in game.moves(node):
                value = min(value, search(game.play(node, move), depth - 1, a, b))
                b = min(b, value)
                if a >= b:
                    break
        flag = UPPERBOUND if value <= alpha else LOWERBOUND if value >= beta else EXACT
        table[node] = depth, value, flag
        return value

    return search(state, depth, alpha, beta)
