"""Holds the prover against Python itself: no mutant that fails on a concrete game may be proved.

Usage: python -m bench.mutation_campaign [MUTANTS]. They are a seeded sample of all there are.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import chain, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

from plyproof.checker.proved.attempt import attempt_proof
from plyproof.checker.proved.result import Attempt
from plyproof.checker.proved.snapshot import describe
from plyproof.core.cases import Case, Shape
from plyproof.core.graph import SHORT_PLAY, height_and_size
from plyproof.core.judge import judge
from plyproof.core.settings import Returns, Settings
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.worker.subject import Subject
from tests.mutants import mutants
from tests.support import samples

MUTANTS = 2_100
UNSOUND = "fails, but is proved"


class Mutant(NamedTuple):
    origin: Path
    change: str
    source: str


@cache
def cases(shape: Shape) -> list[Case]:
    settings = Settings()
    sketches = chain(islice(tiny(settings), 300), islice(larger(settings), 300))
    return [sketch.case(shape, settings) for sketch in sketches]


def loaded(path: Path, returns: Returns | None = None) -> Subject:
    """A fresh copy of the file's `solve`."""
    module = sys.modules["sample"] = ModuleType("sample")
    exec(compile(path.read_text(), path, "exec"), vars(module))
    return Subject(module.solve, Settings(returns=returns))


@cache
def returns_of(path: Path) -> Returns | None:
    subject = loaded(path)
    return subject.ask(cases(subject.shape)[0]).form


def attempt_on(subject: Subject) -> Attempt:
    """What the prover's process would say, but in this one."""
    return attempt_proof(describe(subject), "", subject.settings)


def is_proved(path: Path, returns: Returns | None) -> bool:
    return attempt_on(loaded(path, returns)).proved


def violations(path: Path, returns: Returns | None, seconds: float) -> Iterator[tuple[str, bool]]:
    """Each one's kind, and whether its game is long. A long game gets only half a second."""
    subject = loaded(path, returns)
    for case in cases(subject.shape):
        is_long = height_and_size(case.game)[0] > SHORT_PLAY
        with time_limit(0.5 if is_long else seconds):
            answer = subject.ask(case)
        if violation := judge(case, answer, subject.settings):
            yield violation.kind, is_long


def all_mutants(origins: list[Path], seed: int) -> list[Mutant]:
    found = [Mutant(path, *mutant) for path in origins for mutant in mutants(path.read_text())]
    Random(seed).shuffle(found)
    return [mutant for mutant in found if compiles(mutant.source)]


def compiles(source: str) -> bool:
    try:
        return bool(compile(source, "mutant", "exec"))
    except SyntaxError:
        return False


def verdict_on(mutant: Mutant) -> str:
    with TemporaryDirectory() as scratch:
        path, returns = Path(scratch, "mutant.py"), returns_of(mutant.origin)
        path.write_text(mutant.source)
        if is_proved(path, returns):
            # A right mutant that searches a move twice cannot finish a long game.
            fails = any(found != ("hang", True) for found in violations(path, returns, 60))
            return UNSOUND if fails else "passes, and is proved"
        kind, _ = next(violations(path, returns, 0.5), (None, False))
        outcome = {None: "passes", "hang": "hangs or is slow"}.get(kind, "fails")
        return f"{outcome}, and is not proved"


def verdicts(chosen: list[Mutant]) -> Iterator[tuple[Mutant, str]]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        yield from zip(chosen, pool.map(verdict_on, chosen), strict=True)


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else MUTANTS
    origins = [path for folder in ("correct", "repaired", "styles") for path in samples(folder)]
    origins = [path for path in origins if is_proved(path, returns_of(path))]
    tally: Counter[str] = Counter()
    for mutant, verdict in verdicts(all_mutants(origins, seed=0)[:count]):
        tally[verdict] += 1
        if verdict == UNSOUND:
            print(f"{mutant.origin.name} {mutant.change}: {verdict}", flush=True)
        if tally.total() % 100 == 0:
            print(f"{tally.total()} so far: {dict(tally)}", file=sys.stderr, flush=True)
    print(f"{tally.total():,} mutants of {len(origins)} proved solvers")
    for verdict in sorted({*tally, UNSOUND}):
        print(f"{tally[verdict]:>6,}  {verdict}")
    sys.exit(1 if tally[UNSOUND] else 0)


if __name__ == "__main__":
    main()
