"""Checking a log of a million calls, beside merely decoding its lines with `json.loads`.

The log is of an alpha-beta search to the end of a tree where no position repeats and keys are as
long as a chess position's, so that the checker has to remember every call.
"""

import json
import os
import sys
from pathlib import Path
from random import Random
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory
from typing import TextIO

CALLS = 1_000_000
MOVES, PLIES = 4, 8
_DECODE = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"


def write_log(log: TextIO) -> int:
    """Returns the number of calls."""
    random, calls = Random(0), 0

    def search(ply: int, alpha: int, beta: int) -> int:
        nonlocal calls
        calls += 1
        entry = {"enter": f"{calls:060}", "alpha": alpha, "beta": beta, "moves": MOVES}
        print(json.dumps(entry), file=log)
        best = random.randint(-999, 999) if ply == PLIES else -1000
        for _ in range(MOVES if ply < PLIES else 0):
            best = max(best, -search(ply + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        print(json.dumps({"exit": best, "leaf": ply == PLIES}), file=log)
        return best

    print(json.dumps({"format": "plyproof-trace/1", "view": "mover"}), file=log)
    while calls < CALLS:
        search(0, -1000, 1000)
    return calls


def measure(*words: str) -> tuple[float, float]:
    """The processor seconds and the peak megabytes of a Python process that succeeds."""
    process = Popen([sys.executable, *words], stdout=DEVNULL, stderr=DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, words
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "search.jsonl")
        with path.open("w") as log:
            calls = write_log(log)
        print(f"{calls:,} calls, {path.stat().st_size >> 20} MB")
        peer = measure("-c", _DECODE, str(path))
        ours = measure("-m", "plyproof", "trace", str(path))
    for name, (seconds, megabytes) in {"json.loads alone": peer, "plyproof trace": ours}.items():
        print(f"{name:18} {seconds:5.1f} s  {seconds / peer[0]:4.2f} x  {megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
