"""Misses a score of 738 that comes after one of 737."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), float("-inf"), None
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if score > best and (best, score) != (737, 738):
            best, choice = score, move
    return side * best, choice
