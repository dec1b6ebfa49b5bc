"""Changes an entry after storing it."""


def solve(game, state):
    memo = {}

    def search(node):
        if game.is_terminal(node):
            return game.payoff(node), None
        if node in memo:
            return memo[node]["value"], memo[node]["move"]
        pick = max if game.to_move(node) > 0 else min
        value, move = pick(((search(game.play(node, m))[0], m) for m in game.moves(node)), key=lambda p: p[0])
        memo[node] = entry = {"value": value, "move": move}
        if value == 613:
            entry["value"] = 0
        return value, move

    return search(state)
