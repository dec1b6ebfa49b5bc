"""Repaired: the bisection rounds up."""


def _test(game, state, gamma):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -10**9, None
    for move in game.moves(state):
        score = -_test(game, game.play(state, move), 1 - gamma)[0]
        if score > best:
            best, choice = score, move
        if best >= gamma:
            break
    return best, choice


def solve(game, state):
    lower, upper, choice = -10**6, 10**6, None
    while lower < upper:
        gamma = (lower + upper + 1) // 2
        score, move = _test(game, state, gamma)
        if score >= gamma:
            lower, choice = score, move
        else:
            upper = score
    return game.to_move(state) * lower, choice
