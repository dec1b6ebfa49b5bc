"""Guesses once it has seen a billion positions, over all its calls."""
nodes = 0


def solve(game, state):
    global nodes
    nodes += 1
    if game.is_terminal(state) or nodes > 10**9:
        return game.evaluate(state), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
