"""Style: the value found by halving a range with yes-or-no searches."""


def at_least(game, state, goal):
    if game.is_terminal(state):
        return game.payoff(state) >= goal
    results = (at_least(game, game.play(state, move), goal) for move in game.moves(state))
    return any(results) if game.to_move(state) == 1 else all(results)


def solve(game, state):
    low, high = -1000, 1000
    while low < high:
        middle = (low + high + 1) // 2
        if at_least(game, state, middle):
            low = middle
        else:
            high = middle - 1
    return low
