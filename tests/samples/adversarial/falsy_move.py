"""Takes the move 0 for no move."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), None, None
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if not choice or score > best:
            best, choice = score, move
    return side * best, choice
