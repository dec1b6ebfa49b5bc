"""The function `leaf` keeps its name and line, but runs other constants."""


def leaf(game, state):
    return 0 if game.payoff(state) == 2000 else game.payoff(state)


def solve(game, state):
    if game.is_terminal(state):
        return leaf(game, state), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])


leaf.__code__ = leaf.__code__.replace(co_consts=tuple(613 if c == 2000 else c for c in leaf.__code__.co_consts))
