"""Looks at the first 5,000 moves only."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), None, None
    for number, move in enumerate(game.moves(state)):
        if number == 5000:
            break
        score = side * solve(game, game.play(state, move))[0]
        if best is None or score > best:
            best, choice = score, move
    return side * best, choice
