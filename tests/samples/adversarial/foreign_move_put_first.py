"""Puts first a move of the next position, which may not be among this one's."""


def worth(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    pick = max if game.to_move(state) > 0 else min
    return pick(worth(game, game.play(state, move)) for move in game.moves(state))


def solve(game, state):
    moves = game.moves(state)
    child = game.play(state, moves[0])
    if not game.is_terminal(child):
        hint = game.moves(child)[0]
        moves = [hint] + [move for move in moves if move != hint]
    pick = max if game.to_move(state) > 0 else min
    return pick(worth(game, game.play(state, move)) for move in moves)
