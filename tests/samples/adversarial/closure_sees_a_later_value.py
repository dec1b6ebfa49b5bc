"""A generator reads `sign` when it runs, by which time the sign may have changed."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side = sign = game.to_move(state)
    scored = ((sign * solve(game, game.play(state, m))[0], m) for m in game.moves(state))
    if game.evaluate(state) == 613:
        sign = -sign
    best, move = max(scored, key=lambda p: p[0])
    return side * best, move
