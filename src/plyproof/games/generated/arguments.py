"""Values for the variables of a claim. A sketch holds one integer for each."""

from collections.abc import Iterator
from random import Random

from plyproof.core.cases import Takes
from plyproof.core.settings import Settings
from plyproof.games.generated.layered import Recipe, layered, seeded
from plyproof.games.generated.sketch import WORST, Sketch

_LARGE = 100  # nodes


def mostly_small(sketches: Iterator[Sketch], settings: Settings) -> Iterator[Sketch]:
    """Most large games give way to small ones with close scores.

    A claim runs the spec, which has no table, and is most often false by a point or two.
    """
    choose = seeded(Random(settings.seed))
    for sketch in sketches:
        if sketch.unfolded_size() > _LARGE and choose(8):
            plies, width, spread = 4 + choose(4), 3 + choose(4), 1 + choose(3)
            recipe = Recipe(plies, width, 1, 3, 20, shared=bool(choose(2)), spread=spread)
            sketch = layered(choose, recipe, settings)._replace(ties=sketch.ties)
        yield sketch


def with_arguments(
    sketches: Iterator[Sketch], takes: Takes, settings: Settings
) -> Iterator[Sketch]:
    random = Random(settings.seed)
    for sketch in sketches:
        drawn = list[int]()
        for _, kind in takes.variables:
            if kind == "int":
                drawn.append(_integer(random, sketch, (*takes.numbers, *drawn), settings))
            else:
                drawn.append(random.choice((0, 1) if kind == "bool" else _strategies(random)))
        yield sketch._replace(arguments=tuple(drawn))


def _strategies(random: Random) -> tuple[int, ...]:
    return 0, 1, WORST, WORST, *random.sample(range(1_000), 3)


def _integer(random: Random, sketch: Sketch, known: tuple[int, ...], settings: Settings) -> int:
    """Mostly small, or on the scale of the game's scores, or next to a number of the claim's."""
    one, other = (int(random.choice(sketch.nodes).score) for _ in range(2))
    span, step = settings.payoffs[1] - settings.payoffs[0], random.choice((0, 0, 1, -1))
    choices = (
        *[random.randrange(4), random.randrange(8)] * 2,
        -random.randrange(1, 5),
        abs(one - other) + step,
        one + step,
        *[random.choice(known or (0,)) + step] * 2,
        random.randint(-2 * span, 2 * span),
    )
    return random.choice(choices)
