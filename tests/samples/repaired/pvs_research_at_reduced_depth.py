"""Repaired: the second search has the same depth."""
BIG = 10**9


def _pvs(game, state, depth, alpha, beta):
    if depth <= 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state), None
    best, choice = -BIG, None
    for index, move in enumerate(game.moves(state)):
        child = game.play(state, move)
        if index == 0:
            score = -_pvs(game, child, depth - 1, -beta, -alpha)[0]
        else:
            score = -_pvs(game, child, depth - 1, -alpha - 1, -alpha)[0]
            if alpha < score < beta:
                score = -_pvs(game, child, depth - 1, -beta, -alpha)[0]
        if score > best:
            best, choice = score, move
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, choice


def solve(game, state, depth):
    value, move = _pvs(game, state, depth, -BIG, BIG)
    return game.to_move(state) * value, move
