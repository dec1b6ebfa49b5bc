"""Repaired: the probe's window is one point wide."""
BIG = 10**9


def _pvs(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -BIG, None
    for index, move in enumerate(game.moves(state)):
        child = game.play(state, move)
        if index > 0:
            score = -_pvs(game, child, -alpha - 1, -alpha)[0]
        if index == 0 or alpha < score < beta:
            score = -_pvs(game, child, -beta, -alpha)[0]
        if score > best:
            best, choice = score, move
        alpha = max(alpha, best)
        if best >= beta:
            break
    return best, choice


def solve(game, state):
    value, move = _pvs(game, state, -BIG, BIG)
    return game.to_move(state) * value, move
