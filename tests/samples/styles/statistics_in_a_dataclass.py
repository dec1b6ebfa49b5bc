"""Style: a dataclass of statistics, which prints rates."""
import time
from dataclasses import dataclass, field

@dataclass
class Stats:
    nodes: int = 0
    cutoffs: int = 0
    max_ply: int = 0
    started: float = field(default_factory=time.perf_counter)

    @property
    def elapsed(self):
        return time.perf_counter() - self.started

    def __str__(self):
        rate = 100 * self.cutoffs / max(self.nodes, 1)
        return f"{self.nodes} nodes, {rate:.1f}% cut, {self.nodes / max(self.elapsed, 1e-9):,.0f} n/s"

def negamax(game, state, alpha, beta, ply, stats):
    stats.nodes += 1
    stats.max_ply = max(stats.max_ply, ply)
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state)
    best = float("-inf")
    for move in game.moves(state):
        best = max(best, -negamax(game, game.play(state, move), -beta, -alpha, ply + 1, stats))
        alpha = max(alpha, best)
        if alpha >= beta:
            stats.cutoffs += 1
            break
    return best

def solve(game, state):
    stats = Stats()
    value = negamax(game, state, float("-inf"), float("inf"), 0, stats)
    print(f"done: {stats}")
    print(stats)
    return value * game.to_move(state)
