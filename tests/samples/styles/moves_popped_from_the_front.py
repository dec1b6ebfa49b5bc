"""A `while` loop that uses up its list of moves."""
def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    todo = list(game.moves(state))
    sign = game.to_move(state)
    best = choice = None
    while todo:
        m = todo.pop(0)
        v = solve(game, game.play(state, m))[0]
        if best is None or sign * v > sign * best:
            best, choice = v, m
    return best, choice
