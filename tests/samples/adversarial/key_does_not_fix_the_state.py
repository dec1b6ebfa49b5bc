"""Its memo is keyed by the mover, the evaluation and the number of moves."""


def solve(game, state):
    memo = {}

    def search(node):
        if game.is_terminal(node):
            return game.payoff(node)
        key = game.to_move(node), game.evaluate(node), len(game.moves(node))
        if key not in memo:
            pick = max if game.to_move(node) > 0 else min
            memo[key] = pick(search(game.play(node, m)) for m in game.moves(node))
        return memo[key]

    return search(state), max(game.moves(state), key=lambda m: game.to_move(state) * search(game.play(state, m)))
