"""Repaired: the end of the game is tested too."""
BIG = 10**9


def solve(game, state, depth):
    if depth == 0 or game.is_terminal(state):
        return game.evaluate(state), None
    side = game.to_move(state)
    best, choice = -BIG, None
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move), depth - 1)[0]
        if choice is None or score > best:
            best, choice = score, move
    return side * best, choice
