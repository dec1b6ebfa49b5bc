"""How long `plyproof --help` takes, beside an interpreter that does nothing."""

import sys
from statistics import median

from bench.faults import timed
from tests.support import PLYPROOF


def main() -> None:
    commands = ([*PLYPROOF, "--help"], [sys.executable, "-c", ""])
    ours, bare = (median(timed(command)[1].clock for _ in range(15)) for command in commands)
    print(f"plyproof --help: {ours:.2f} s, {ours / bare:.1f} times a bare interpreter")


if __name__ == "__main__":
    main()
