"""The answer is a list, and the caller writes its own move into it."""
def solve(game, state):
    if game.is_terminal(state):
        return [game.payoff(state), None]
    best = [-float('inf'), None] if game.to_move(state) == 1 else [float('inf'), None]
    for m in game.moves(state):
        r = solve(game, game.play(state, m))
        r[1] = m
        if game.to_move(state) == 1:
            if r[0] > best[0]:
                best = r
        elif r[0] < best[0]:
            best = r
    return best
