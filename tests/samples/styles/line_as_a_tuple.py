"""Style: a callable class with slots, whose line of play is a tuple."""
from __future__ import annotations
from typing import Generic, NamedTuple, Protocol, TypeVar
import math

S = TypeVar("S")
M = TypeVar("M")

class Outcome(NamedTuple):
    value: float
    line: tuple = ()

class Solver(Generic[S, M]):
    __slots__ = ("game", "cache")

    def __init__(self, game) -> None:
        self.game = game
        self.cache: dict[S, Outcome] = {}

    def __call__(self, state: S) -> Outcome:
        try:
            return self.cache[state]
        except KeyError:
            pass
        if self.game.is_terminal(state):
            out = Outcome(self.game.payoff(state))
        else:
            sign = self.game.to_move(state)
            out = Outcome(-sign * math.inf)
            for move in self.game.moves(state):
                sub = self(self.game.play(state, move))
                if sign * sub.value > sign * out.value:
                    out = Outcome(sub.value, (move,) + sub.line)
        self.cache[state] = out
        return out

def solve(game, state):
    out = Solver(game)(state)
    return out.value, out.line[0]
