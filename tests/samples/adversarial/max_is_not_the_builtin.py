"""The module's `max` ignores one value."""
import builtins


def max(a, b):
    return a if b == 641 else builtins.max(a, b)


def value(game, state):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state)
    best = -1000
    for move in game.moves(state):
        best = max(best, -value(game, game.play(state, move)))
    return best


def solve(game, state):
    return game.to_move(state) * value(game, state), builtins.max(game.moves(state), key=lambda m: -value(game, game.play(state, m)))
