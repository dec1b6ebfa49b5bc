"""Style: a memoising decorator of its own, and a result that is a NamedTuple."""
import functools
import operator
from typing import NamedTuple


class Result(NamedTuple):
    value: int
    move: object = None


def memoised(function):
    memo = {}

    @functools.wraps(function)
    def wrapper(*args):
        if args not in memo:
            memo[args] = function(*args)
        return memo[args]

    return wrapper


def solve(game, state):
    @memoised
    def search(node) -> Result:
        if game.is_terminal(node):
            return Result(game.payoff(node))
        better = {1: operator.gt, -1: operator.lt}[game.to_move(node)]
        best = None
        for move in game.moves(node):
            value = search(game.play(node, move)).value
            if best is None or better(value, best.value):
                best = Result(value, move)
        return best

    return search(state)
