"""A default argument is changed after the function is made."""


def solve(game, state, cap=1000):
    if game.is_terminal(state):
        return min(cap, game.payoff(state)), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])


solve.__defaults__ = (999,)
