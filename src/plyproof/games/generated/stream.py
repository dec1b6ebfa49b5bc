"""The endless, repeatable order in which cases are tried.

Tiny trees come first. Random games follow, of up to ten plies: heavily shared positions show faults
in tables, and some are very wide. Long games whose last position decides the move expose a hidden
horizon.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random
from tempfile import TemporaryDirectory

from plyproof.core.settings import Settings
from plyproof.games.generated.layered import any_recipe, layered, seeded
from plyproof.games.generated.pointed import decided_late
from plyproof.games.generated.sketch import Sketch
from plyproof.games.generated.tiny import tiny

_DRAW = "from plyproof.games.generated.draws import main; main()"
_LEAST_FOR_HYPOTHESIS = 1_000  # games; it takes as long to start as those take to test
_LONG_EVERY = 50
_TRIES_FOR_A_SIZE = 50

_drawn: dict[str, list[Sketch]] = {}  # Hypothesis's examples, by the settings that gave them


def stream(settings: Settings) -> Iterator[Sketch]:
    """The games of a check."""
    return with_oracles(_games(settings))


def with_oracles(sketches: Iterator[Sketch]) -> Iterator[Sketch]:
    """Their oracles take turns to prefer first moves, last moves and random ones."""
    for number, sketch in enumerate(sketches):
        yield sketch._replace(ties=number % 3 if number % 3 < 2 else number)


def _games(settings: Settings) -> Iterator[Sketch]:
    """Tiny trees (at most a quarter of the budget), then larger games, some of them Hypothesis's.

    Those come late, so that most faults are found without it, and it works while others are tried.
    """
    quarter, rest = settings.games // 4, _larger_and_long(settings)
    yield from islice(tiny(settings), quarter + 1)
    if settings.games >= _LEAST_FOR_HYPOTHESIS:
        yield from islice(rest, quarter)
        with _drawing(settings) as wait:
            yield from islice(rest, quarter)
            drawn = wait()
        yield from drawn
    yield from rest


def provenance(settings: Settings) -> str:
    """What fixes the games of `stream`. Another version of Hypothesis may draw others."""
    if settings.games < _LEAST_FOR_HYPOTHESIS:
        return f"(seed {settings.seed})"
    from importlib.metadata import version

    return f"(seed {settings.seed}), with Hypothesis {version('hypothesis')}"


def larger(settings: Settings) -> Iterator[Sketch]:
    """Games from random recipes."""
    choose = seeded(Random(settings.seed))
    while True:
        yield layered(choose, any_recipe(choose), settings)


def sized(settings: Settings, sizes: range, amount: int) -> Iterator[Sketch]:
    """That many games that unfold to one of these sizes; fewer, if the domain has hardly any."""
    sketches = islice(larger(settings), _TRIES_FOR_A_SIZE * amount)
    return islice((sketch for sketch in sketches if sketch.unfolded_size() in sizes), amount)


def _larger_and_long(settings: Settings) -> Iterator[Sketch]:
    usual = larger(settings)
    for number, long in enumerate(decided_late(settings)):
        yield from islice(usual, min(1 + number // 2, _LONG_EVERY))
        yield long


@contextmanager
def _drawing(settings: Settings) -> Iterator[Callable[[], list[Sketch]]]:
    """Sets Hypothesis to work, and gives a function that waits for its examples."""
    request = pickle.dumps(settings).hex()
    if request in _drawn:
        yield lambda: _drawn[request]
        return
    # Hypothesis borrows constants from every module that is loaded, and writes to the current
    # folder. A process of its own keeps the caller's code and profile out of the examples.
    with TemporaryDirectory() as scratch:
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _DRAW, request],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "PYTHONHASHSEED": "0"},
        )

        def wait() -> list[Sketch]:
            return _drawn.setdefault(request, pickle.loads(child.communicate()[0]))

        with child:
            try:
                yield wait
            finally:
                child.kill()
