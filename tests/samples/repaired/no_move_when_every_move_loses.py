"""Repaired: the first move is always taken."""
LOSS = -1000


def _search(game, state):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = LOSS, None
    for move in game.moves(state):
        score = -_search(game, game.play(state, move))[0]
        if choice is None or score > best:
            best, choice = score, move
    return best, choice


def solve(game, state):
    value, move = _search(game, state)
    return game.to_move(state) * value, move
