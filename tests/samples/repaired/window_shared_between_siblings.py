"""Repaired: each child gets a copy of the window."""
from math import inf


def _search(game, state, window):
    if game.is_terminal(state):
        return game.payoff(state), None
    side = game.to_move(state)
    best, choice = -side * inf, None
    for move in game.moves(state):
        value = _search(game, game.play(state, move), dict(window))[0]
        if side * value > side * best:
            best, choice = value, move
        if side > 0:
            window["alpha"] = max(window["alpha"], best)
        else:
            window["beta"] = min(window["beta"], best)
        if window["alpha"] >= window["beta"]:
            break
    return best, choice


def solve(game, state):
    return _search(game, state, {"alpha": -inf, "beta": inf})
