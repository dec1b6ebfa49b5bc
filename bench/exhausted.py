"""All payoffs of one 3x3 tree, for one alpha-beta: the `exhausted` level beside CrossHair.

Both must show that the search returns the minimax value on every path. Each is timed inside its
own engine, after the imports. plyproof's time includes replaying each path on plain numbers.
"""

from collections import Counter
from statistics import median_high
from time import process_time
from typing import Any

from crosshair.core_and_libs import MessageType, analyze_function, run_checkables
from crosshair.options import AnalysisKind, AnalysisOptionSet

from plyproof.checker.exhausted.explorer import Explorer
from plyproof.checker.exhausted.guards.watchdog import Watchdog
from plyproof.core.settings import Settings
from plyproof.games.generated.sketch import Node, Sketch
from plyproof.harness.worker.subject import Subject
from plyproof.spec.game import MAX, MIN


def search(game: Any, state: Any, low: Any = None, high: Any = None) -> Any:
    """None stands for infinity, which would take CrossHair from integers to floats."""
    if game.is_terminal(state):
        return game.payoff(state)
    best = None
    for move in game.moves(state):
        score = search(game, game.play(state, move), low, high)
        if game.to_move(state) == MAX:
            best = score if best is None else max(best, score)
            if high is not None and best >= high:
                break
            low = best if low is None else max(low, best)
        else:
            best = score if best is None else min(best, score)
            if low is not None and best <= low:
                break
            high = best if high is None else min(high, best)
    return best


class Rows:
    """The barest game that will do, to cost CrossHair as little as possible."""

    def __init__(self, *rows: tuple[int, int, int]) -> None:
        self.rows = rows

    def is_terminal(self, state: tuple[int, ...]) -> bool:
        return len(state) == 2

    def to_move(self, state: tuple[int, ...]) -> int:
        return MIN if state else MAX

    def moves(self, state: tuple[int, ...]) -> tuple[int, ...]:
        return (0, 1, 2)

    def play(self, state: tuple[int, ...], move: int) -> tuple[int, ...]:
        return (*state, move)

    def payoff(self, state: tuple[int, ...]) -> int:
        return self.rows[state[0]][state[1]]


def error(a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int) -> float:
    """post: __return__ == 0"""
    rows = (a, b, c), (d, e, f), (g, h, i)
    return search(Rows(*rows), ()) - max(map(min, rows))


def with_crosshair() -> tuple[float, int]:
    counts: Counter[str] = Counter()
    options = AnalysisOptionSet(
        analysis_kind=[AnalysisKind.PEP316],
        per_condition_timeout=1800,
        max_uninteresting_iterations=10**9,
        report_all=True,
        stats=counts,
    )
    began = process_time()
    [message] = run_checkables(analyze_function(error, options))
    assert message.state == MessageType.CONFIRMED, message
    return process_time() - began, counts["num_paths"]


def with_plyproof() -> tuple[float, int]:
    replies = [Node(MIN, 0, (first, first + 1, first + 2)) for first in (4, 7, 10)]
    tree = Sketch((Node(MAX, 0, (1, 2, 3)), *replies, *[Node(MAX, 0, ())] * 9))
    began = process_time()
    paths = list(
        Explorer(Subject(search, Settings(returns="value")), Watchdog()).explore(tree, deepest=2)
    )
    assert not any(path.obstacle or path.suspect or path.by_name for path in paths)
    return process_time() - began, len(paths)


def main() -> None:
    # A short run feels the machine's drift more, so take the median of some on either side.
    before, theirs = [with_plyproof() for _ in range(4)], with_crosshair()
    ours = median_high(before + [with_plyproof() for _ in range(4)])
    for name, (seconds, paths) in {"plyproof": ours, "CrossHair": theirs}.items():
        print(f"{name:10} {seconds:7.3f} s  {paths:5} paths  {seconds / ours[0]:6.1f} x")


if __name__ == "__main__":
    main()
