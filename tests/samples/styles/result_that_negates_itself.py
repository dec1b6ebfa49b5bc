"""Style: a frozen dataclass with `__neg__` and `replace`."""
from dataclasses import dataclass, replace
from typing import Any, Optional

@dataclass(frozen=True)
class Result:
    score: float
    move: Optional[Any] = None

    def __neg__(self):
        return replace(self, score=-self.score)

def negamax(game, state, alpha: float, beta: float) -> Result:
    if game.is_terminal(state):
        return Result(game.payoff(state) * game.to_move(state))
    best = Result(float("-inf"))
    for move in game.moves(state):
        reply = -negamax(game, game.play(state, move), -beta, -max(alpha, best.score))
        if reply.score > best.score:
            best = replace(reply, move=move)
        if best.score >= beta:
            break
    return best

def solve(game, state):
    result = negamax(game, state, float("-inf"), float("inf"))
    return result.score * game.to_move(state), result.move
