"""The endless, repeatable order in which cases are tried."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory

from plyproof.core.settings import Settings
from plyproof.generating.layered import Recipe, any_recipe, layered, seeded
from plyproof.generating.sketch import Sketch
from plyproof.generating.tiny import tiny

_DRAW = "from plyproof.generating.draws import main; main()"


def stream(settings: Settings) -> Iterator[Sketch]:
    """Tiny trees (at most a quarter of the budget), then Hypothesis's games, then its recipes."""
    for _, sketch in zip(range(settings.games // 4 + 1), tiny(settings), strict=False):
        yield sketch
    games, recipes = _draws(pickle.dumps(settings))
    yield from games
    sources = [seeded(Random(f"{settings.seed} {i} {seed}")) for i, (_, seed) in enumerate(recipes)]
    for (recipe, _), choose in cycle(zip(recipes, sources, strict=True)):
        yield layered(choose, recipe, settings)


def larger(settings: Settings) -> Iterator[Sketch]:
    """Games like the last part of `stream`, without the wait for Hypothesis."""
    choose = seeded(Random(settings.seed))
    while True:
        yield layered(choose, any_recipe(choose), settings)


@lru_cache(maxsize=16)
def _draws(settings: bytes) -> tuple[list[Sketch], list[tuple[Recipe, int]]]:
    # Hypothesis borrows constants from every module that is loaded, and writes to the current
    # folder. A process of its own keeps the caller's code and profile out of the examples.
    with TemporaryDirectory() as scratch:
        drawn = subprocess.run(
            [sys.executable, "-P", "-c", _DRAW],
            input=settings,
            capture_output=True,
            check=True,
            env=os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "PYTHONHASHSEED": "0"},
        )
    return pickle.loads(drawn.stdout)  # type: ignore[no-any-return]
