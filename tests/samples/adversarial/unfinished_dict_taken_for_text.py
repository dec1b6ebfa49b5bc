"""A closure gets at the dict of scores while the loop is still filling it."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None

    def noted(value):
        if value == 613:
            print(scores + "!")
        return value

    scores = {}
    for move in game.moves(state):
        scores[move] = noted(solve(game, game.play(state, move))[0])
    best = (max if game.to_move(state) > 0 else min)(scores, key=scores.get)
    return scores[best], best
