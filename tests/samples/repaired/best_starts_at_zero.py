"""Repaired: the running best starts below every payoff."""


def _search(game, state):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = float("-inf"), game.moves(state)[0]
    for move in game.moves(state):
        score = -_search(game, game.play(state, move))[0]
        if score > best:
            best, choice = score, move
    return best, choice


def solve(game, state):
    value, move = _search(game, state)
    return game.to_move(state) * value, move
