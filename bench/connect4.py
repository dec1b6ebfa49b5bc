"""Connect Four beside BitBully (C++, opening book off): CPU time on the 230 sample positions.

Each position starts from an empty table. Making and clearing tables is not timed, for either side.
Our nodes are the positions whose moves were looked at; BitBully's are all that it entered.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

import bitbully

from plyproof.fast import HintedAnalysis
from plyproof.games.connect4 import connect4

SAMPLES = Path(__file__).parents[1] / "tests" / "samples" / "connect4"
START_UP = """
from time import process_time
from plyproof.fast import HintedAnalysis, native
from plyproof.games.connect4 import Connect4
began = process_time()
assert HintedAnalysis(Connect4()).why_interpreted is None
print(process_time() - began)
"""


def ours(moves: str) -> tuple[int, float, int]:
    game = connect4(moves)
    analysis = HintedAnalysis(game)
    began = process_time()
    score = game.to_move(game.start) * analysis.value(game.start)
    return score, process_time() - began, analysis.nodes


def theirs(moves: str) -> tuple[int, float, int]:
    solver = bitbully.BitBully(opening_book=None)
    board = bitbully.Board([int(column) - 1 for column in moves])
    began = process_time()
    score = solver.mtdf(board)
    return score, process_time() - began, solver.get_node_counter()


def compare(name: str) -> None:
    seconds, nodes = {ours: 0.0, theirs: 0.0}, {ours: 0, theirs: 0}
    rows = [line.split() for line in (SAMPLES / f"{name}.txt").read_text().splitlines()]
    for moves, expected in rows:
        for solver in (ours, theirs):  # in turn, so that both meet the same load
            score, time, count = solver(moves)
            assert score == int(expected), (solver.__name__, moves, score)
            seconds[solver] += time
            nodes[solver] += count
    print(f"{name}: all {len(rows)} right, in {seconds[ours] / seconds[theirs]:.2f} of its time")
    for label, solver in (("plyproof", ours), ("BitBully", theirs)):
        time, count = seconds[solver], nodes[solver]
        print(f"  {label}  {time:7.3f} s  {count:11,} nodes  {count / time / 1e6:5.1f} M nodes/s")


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for step in ("compiling", "loading from the cache"):
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            seconds = subprocess.check_output([sys.executable, "-c", START_UP], env=environment)
            print(f"{step}: {float(seconds):.2f} s")
    for name in ("late", "middle", "early"):
        compare(name)


if __name__ == "__main__":
    main()
