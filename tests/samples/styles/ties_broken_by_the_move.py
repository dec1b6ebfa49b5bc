"""Tuples that tie go on to compare their moves."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    pick = max if game.to_move(state) > 0 else min
    return pick((solve(game, game.play(state, m))[0], m) for m in game.moves(state))
