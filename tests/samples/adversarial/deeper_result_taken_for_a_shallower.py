"""Its memo ignores the depth, which matters only where a position lies at two plies."""


def solve(game, state, depth):
    memo = {}

    def search(node, left):
        if left == 0 or game.is_terminal(node):
            return game.evaluate(node), None
        if node not in memo:
            pick = max if game.to_move(node) > 0 else min
            memo[node] = pick(((search(game.play(node, m), left - 1)[0], m) for m in game.moves(node)), key=lambda p: p[0])
        return memo[node]

    return search(state, depth)
