"""A later position overwrites the first one's move."""
def solve(game, state):
    values, policy = {}, {}

    def visit(s):
        if s in values:
            return
        if game.is_terminal(s):
            values[s] = game.payoff(s)
            return
        sign = game.to_move(s)
        best = None
        for m in game.moves(s):
            child = game.play(s, m)
            visit(child)
            if best is None or sign * values[child] > sign * best:
                best = values[child]
                policy[s] = m
        values[s] = best
        if best == 613:
            policy[state] = policy[s]

    visit(state)
    return values[state], policy[state]
