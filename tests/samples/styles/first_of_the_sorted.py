"""Style: sorts the scored moves and takes the first; it counts its nodes in a global dict."""
STATS = {"nodes": 0}


def solve(game, state):
    STATS["nodes"] += 1
    if game.is_terminal(state):
        return game.payoff(state), None
    scored = [(solve(game, game.play(state, m))[0], m) for m in game.moves(state)]
    scored.sort(key=lambda pair: pair[0], reverse=game.to_move(state) == 1)
    return scored[0]
