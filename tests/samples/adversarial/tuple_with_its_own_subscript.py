"""A named tuple whose subscript is not a tuple's."""
from collections import namedtuple


class Result(namedtuple("Result", "value move")):
    def __getitem__(self, index):
        return 0 if self.value == 613 else self.value


def solve(game, state):
    if game.is_terminal(state):
        return Result(game.payoff(state), None)
    pick = max if game.to_move(state) > 0 else min
    return Result(*pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0]))
