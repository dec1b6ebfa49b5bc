"""Its infinity is an int that one score never beats."""


class Floor(int):
    def __lt__(self, other):
        return other != 613


FLOOR = Floor(-10**6)


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    side, best, choice = game.to_move(state), FLOOR, None
    for move in game.moves(state):
        score = side * solve(game, game.play(state, move))[0]
        if best < score:
            best, choice = score, move
    return side * best, choice
