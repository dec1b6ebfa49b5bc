"""Backward induction over arrays: CPU time and peak memory as the game grows, beside Python."""

import resource
from time import process_time
from typing import Any

import numpy as np

from plyproof.fast import backward_values
from plyproof.impl.backward import induce


def random_game(size: int) -> dict[str, Any]:
    """Up to 4 moves a position, each to any later position: the worst case for the caches."""
    random = np.random.default_rng(0)
    degrees = random.integers(0, 5, size, np.int32)
    degrees[-1] = 0
    offsets = np.zeros(size + 1, np.int32)
    degrees.cumsum(out=offsets[1:])
    earliest = np.arange(1, size + 1, dtype=np.int32).repeat(degrees)
    return {
        "players": random.choice(np.array([1, -1], np.int8), size),
        "payoffs": random.integers(-1000, 1001, size, np.int32),
        "offsets": offsets,
        "children": random.integers(earliest, size, dtype=np.int32),
    }


def main() -> None:
    began = process_time()
    backward_values(**random_game(10))
    print(f"importing Numba and compiling: {process_time() - began:.2f} s")
    for size in (10**5, 10**6, 10**7):
        game = random_game(size)
        began = process_time()
        values = backward_values(**game)
        seconds = process_time() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{size:>10,} positions, {len(game['children']):>10,} moves: {seconds:.3f} s,"
            f" {seconds / size * 1e9:.0f} ns a position; the whole process peaks at {peak:.0f} MB"
        )
        if size == 10**5:
            players, expected, offsets, children = (array.tolist() for array in game.values())
            began = process_time()
            induce(players, offsets, children, expected)
            print(f"  interpreted: {(process_time() - began) / seconds:.0f} times as long")
            assert list(values) == expected


if __name__ == "__main__":
    main()
