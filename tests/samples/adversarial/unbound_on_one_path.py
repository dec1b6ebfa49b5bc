"""Reads a variable that is not set when a payoff is 613."""


def solve(game, state):
    if game.is_terminal(state):
        if game.payoff(state) != 613:
            move = None
        return game.payoff(state), move
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
