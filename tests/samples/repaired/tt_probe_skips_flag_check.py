"""Repaired: the last probe checks its flag."""
BIG = 10**9


def solve(game, state):
    table = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node), None
        if node in table:
            flag, value = table[node]
            if flag == "exact":
                return value, None
            if flag == "lower" and value >= beta:
                return beta, None
            if flag == "upper" and value <= alpha:
                return alpha, None
        flag, choice = "upper", None
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -alpha)[0]
            if score >= beta:
                table[node] = "lower", beta
                return beta, move
            if score > alpha:
                alpha, flag, choice = score, "exact", move
        table[node] = flag, alpha
        return alpha, choice

    value, move = search(state, -BIG, BIG)
    return game.to_move(state) * value, move
