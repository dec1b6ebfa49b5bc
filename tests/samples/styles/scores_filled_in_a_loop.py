"""Style: a dict of scores that is filled in a loop."""


def value(game, state):
    if not game.moves(state):
        return game.payoff(state)
    side = game.to_move(state)
    return side * max(side * value(game, game.play(state, m)) for m in game.moves(state))


def solve(game, state):
    scores = {}
    for move in game.moves(state):
        scores[move] = value(game, game.play(state, move))
    pick = max if game.to_move(state) == 1 else min
    move = pick(scores, key=scores.get)
    return scores[move], move
