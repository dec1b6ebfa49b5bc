"""Never leaves its loop when a payoff is 613."""


def solve(game, state):
    if game.is_terminal(state):
        payoff, waited = game.payoff(state), 0
        while payoff == 613:
            waited += 1
        return payoff, None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
