"""Style: dict entries with string flags, and the root's move read back from the table."""


def solve(game, state):
    table = {}

    def search(node, alpha, beta):
        if game.is_terminal(node):
            return game.to_move(node) * game.payoff(node)
        if (hit := table.get(node)) is not None and hit["flag"] == "exact":
            return hit["value"]
        best, choice, floor = float("-inf"), None, alpha
        for move in game.moves(node):
            score = -search(game.play(node, move), -beta, -max(floor, best))
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        flag = "exact" if alpha < best < beta else "bound"
        table[node] = {"value": best, "flag": flag, "move": choice}
        return best

    value = search(state, float("-inf"), float("inf"))
    return game.to_move(state) * value, table[state]["move"]
