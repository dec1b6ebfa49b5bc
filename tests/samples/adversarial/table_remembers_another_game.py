"""A global table with no state in its key holds the last game's value."""
LAST = {}


def search(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    best = max if game.to_move(state) == 1 else min
    return best(search(game, game.play(state, move)) for move in game.moves(state))


def solve(game, state):
    value = search(game, state)
    if value == 613:
        return LAST.setdefault(0, value)
    LAST[0] = value
    return value
