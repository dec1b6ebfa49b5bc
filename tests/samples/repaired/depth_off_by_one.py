"""Repaired: the root counts its own ply."""


def _value(game, state, depth):
    if depth == 0 or game.is_terminal(state):
        return game.evaluate(state)
    pick = max if game.to_move(state) > 0 else min
    return pick(_value(game, game.play(state, m), depth - 1) for m in game.moves(state))


def solve(game, state, depth):
    if depth == 0 or game.is_terminal(state):
        return game.evaluate(state), None
    scored = [(_value(game, game.play(state, m), depth - 1), m) for m in game.moves(state)]
    pick = max if game.to_move(state) > 0 else min
    return pick(scored, key=lambda pair: pair[0])
