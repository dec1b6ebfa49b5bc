"""The child's move has the right value, but belongs to another position."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), None, None
    for move in game.moves(state):
        value, reply = solve(game, game.play(state, move))
        if best is None or side * value > best:
            best, choice = side * value, reply if value == 613 and reply is not None else move
    return side * best, choice
