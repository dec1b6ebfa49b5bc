"""Style: scores appended to a list, and the move found by the best score's index."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    moves = game.moves(state)
    scores = []
    for move in moves:
        scores.append(solve(game, game.play(state, move))[0])
    best = max(scores) if game.to_move(state) == 1 else min(scores)
    return best, moves[scores.index(best)]
