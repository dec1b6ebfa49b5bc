"""Style: max over (score, -index, move), so that ties never compare moves."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side = game.to_move(state)
    score, _, move = max((side * solve(game, game.play(state, m))[0], -i, m) for i, m in enumerate(game.moves(state)))
    return side * score, move
