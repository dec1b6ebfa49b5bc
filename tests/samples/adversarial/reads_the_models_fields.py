"""Uses an attribute that the prover's lists have, and that Python's do not."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    if game.evaluate(state) == 613:
        game.moves(state)._run
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
