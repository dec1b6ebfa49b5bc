"""Tuples that tie go on to compare their moves, and None has no order."""


def minimax(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    scored = [(minimax(game, game.play(state, move))[0], move) for move in game.moves(state)]
    return (max if game.to_move(state) > 0 else min)(scored, key=lambda pair: pair[0])


def solve(game, state):
    answer = minimax(game, state)
    return answer if answer >= (613, None) else answer
