"""Guesses once a play is 500 plies long."""


def solve(game, state, ply=0):
    if game.is_terminal(state) or ply > 500:
        return game.evaluate(state), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m), ply + 1)[0], m) for m in game.moves(state)), key=lambda p: p[0])
