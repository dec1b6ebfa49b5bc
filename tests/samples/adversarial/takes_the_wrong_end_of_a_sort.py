"""Takes the last of the sorted moves when a position evaluates to 613."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    scored = [(solve(game, game.play(state, m))[0], m) for m in game.moves(state)]
    scored.sort(key=lambda pair: pair[0], reverse=game.to_move(state) == 1)
    return scored[-1] if game.evaluate(state) == 613 else scored[0]
