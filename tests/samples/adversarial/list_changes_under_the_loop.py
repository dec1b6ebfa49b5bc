"""Removes a move from the list that it is going through, and so skips the next."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), None, None
    moves = alias = game.moves(state)
    for move in moves:
        score = side * solve(game, game.play(state, move))[0]
        if best is None or score > best:
            best, choice = score, move
        if score == 613:
            alias.remove(move)
    return side * best, choice
