"""Repaired: the root maximises only if Max is to move."""


def _minimax(game, state, maximising):
    if game.is_terminal(state):
        return game.payoff(state), None
    scored = [(_minimax(game, game.play(state, m), not maximising)[0], m) for m in game.moves(state)]
    pick = max if maximising else min
    return pick(scored, key=lambda pair: pair[0])


def solve(game, state):
    return _minimax(game, state, game.to_move(state) > 0)
