"""`random`. Every outcome is followed.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from typing import Any

from plyproof.proofs.library.primitives import (
    arbitrary,
    assume,
    integer,
    is_a,
    refuse,
    some_float,
)
from plyproof.proofs.library.runs import Permuted
from plyproof.proofs.library.sequences import List


def _require_stock(source_of_chance: Any) -> None:
    if not (is_a(source_of_chance, Random) or is_a(source_of_chance, "stock random")):
        refuse("a source of chance other than a plain random.Random")


def shuffle(source_of_chance: Any, items: Any, /) -> None:
    _require_stock(source_of_chance)
    assert is_a(items, List), "may raise TypeError: only a list can be shuffled"
    items._run = items._run._shuffled()


def choice(source_of_chance: Any, items: Any, /) -> Any:
    _require_stock(source_of_chance)
    assert is_a(items, List), "may choose from something that is not a list"
    assert items, "may choose from an empty list"
    index = arbitrary("int")
    assume(0 <= index < len(items))
    return items[index]


def sample(source_of_chance: Any, items: Any, /, k: int) -> List:
    _require_stock(source_of_chance)
    if not is_a(items, List) or integer(k) != len(items):
        refuse("sample(), other than of a whole list")
    return List(Permuted(items._run))


class Random:
    shuffle, choice, sample = shuffle, choice, sample

    def random(self) -> Any:
        return some_float()

    def __init__(self, seed: int | None = None, /) -> None:
        integer(0 if seed is None else seed)


RANDOM = {
    "random.Random": Random,
    "random.Random.shuffle": shuffle,
    "random.Random.choice": choice,
    "random.Random.sample": sample,
}
