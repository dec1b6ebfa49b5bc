"""Two functions hand one position back and forth when it evaluates to 613."""


def again(game, state):
    return solve(game, state)


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    if game.evaluate(state) == 613:
        return again(game, state)
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
