"""On one payoff, it turns `max` into `min` for the rest of the search."""
pick_for_max = max


def solve(game, state):
    global pick_for_max
    if game.is_terminal(state):
        if game.payoff(state) == 613:
            pick_for_max = min
        return game.payoff(state), None
    pick = pick_for_max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
