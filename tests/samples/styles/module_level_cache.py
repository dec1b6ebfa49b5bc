"""Style: lru_cache at module level, a global node counter, and a generator of children."""
from functools import lru_cache

nodes = 0


def children(game, state):
    for move in game.moves(state):
        yield move, game.play(state, move)


@lru_cache(maxsize=None)
def value(game, state):
    global nodes
    nodes += 1
    if game.is_terminal(state):
        return game.payoff(state)
    values = (value(game, child) for _, child in children(game, state))
    return max(values) if game.to_move(state) == 1 else min(values)


def solve(game, state):
    sign = game.to_move(state)
    move, child = max(children(game, state), key=lambda pair: sign * value(game, pair[1]))
    return value(game, child), move
