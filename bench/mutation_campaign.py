"""Holds the prover against Python itself: no mutant that fails on a concrete game may be proved.

Usage: python -m bench.mutation_campaign [STOP] [--start N] [--log FILE]. A mutant's number seeds
its one or two changes. One that has come up before, in this run or in the log, is passed over.
"""

import os
import re
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from types import ModuleType
from typing import NamedTuple

import click

from plyproof.checker.proved.attempt import attempt_proof
from plyproof.checker.proved.result import Attempt
from plyproof.checker.proved.snapshot import describe
from plyproof.core.cases import Case, Takes, Violation
from plyproof.core.graph import SHORT_PLAY, height_and_size
from plyproof.core.judge import judge
from plyproof.core.settings import Returns, Settings
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.worker.subject import Subject
from tests.mutants import mutated
from tests.support import samples

MUTANTS = 2_100
UNSOUND = "fails, but is proved"
OUT_OF_REACH = {"mtdf_move_from_last_pass_is_sound", "tt_move_from_fail_low_node"}
_GLANCE = 0.1  # seconds for a game


class Mutant(NamedTuple):
    origin: Path
    change: str
    source: str


@cache
def cases(takes: Takes) -> list[Case]:
    """None is long, as a right mutant that searches each move twice could not finish it."""
    settings = Settings()
    sketches = chain(islice(tiny(settings), 300), islice(larger(settings), 300))
    found = (sketch.case(takes, settings) for sketch in sketches)
    return [case for case in found if height_and_size(case.game)[0] <= SHORT_PLAY]


def loaded(path: Path, returns: Returns | None = None) -> Subject:
    """A fresh copy of the file's `solve`."""
    module = sys.modules["sample"] = ModuleType("sample")
    exec(compile(path.read_text(), path, "exec"), vars(module))
    return Subject(module.solve, Settings(returns=returns))


@cache
def returns_of(path: Path) -> Returns | None:
    subject = loaded(path)
    return subject.ask(cases(subject.takes)[0]).form


def attempt_on(subject: Subject) -> Attempt:
    """What the prover's process would say, but in this one."""
    return attempt_proof(describe(subject), "", subject.settings)


def is_proved(path: Path, returns: Returns | None) -> bool:
    return attempt_on(loaded(path, returns)).proved


def violation(path: Path, returns: Returns | None, seconds: float) -> Violation | None:
    subject = loaded(path, returns)
    for case in cases(subject.takes):
        with time_limit(seconds):
            answer = subject.ask(case)
        if found := judge(case, answer, subject.settings):
            return found
    return None


def origins() -> list[Path]:
    found = (path for folder in ("correct", "repaired", "styles") for path in samples(folder))
    return [path for path in found if path.stem not in OUT_OF_REACH]


def mutant_numbered(number: int, among: list[Path]) -> Mutant:
    random = Random(number)
    origin = random.choice(among)
    return Mutant(origin, *mutated(origin.read_text(), random.choice((1, 1, 2)), random))


def verdict_on(mutant: Mutant) -> str:
    """Only a mutant that fails can show a false proof, so no other goes to the prover."""
    with TemporaryDirectory() as scratch:
        path, returns = Path(scratch, "mutant.py"), returns_of(mutant.origin)
        path.write_text(mutant.source)
        try:
            loaded(path, returns)
        except Exception:
            return "cannot be loaded"
        if not (found := violation(path, returns, _GLANCE)):
            return "passes"
        if is_proved(path, returns):
            return UNSOUND if violation(path, returns, 60) else "passes"
        return f"{'hangs or is slow' if found.kind == 'hang' else 'fails'}, and is not proved"


@click.command(help=__doc__)
@click.argument("stop", default=MUTANTS)
@click.option("--start", default=0)
@click.option("--log", type=Path, help="Keeps the verdicts between runs.")
@click.option("--only", default="", help="A pattern for the samples' names.")
def main(stop: int, start: int, log: Path | None, only: str) -> None:
    among = [path for path in origins() if re.search(only, path.stem)]
    earlier = log.read_text().splitlines() if log and log.exists() else []
    verdicts = dict(line.split(" ", 1) for line in earlier)
    with open(log or os.devnull, "a", buffering=1) as record:
        for number in range(start, stop):
            mutant = mutant_numbered(number, among)
            if (key := sha256(mutant.source.encode()).hexdigest()[:16]) not in verdicts:
                with open(os.devnull, "w") as sink, redirect_stdout(sink), redirect_stderr(sink):
                    verdicts[key] = verdict_on(mutant)
                print(key, verdicts[key], file=record)
                if verdicts[key] == UNSOUND:
                    print(f"{number}: {mutant.origin.name} {mutant.change}: {UNSOUND}", flush=True)
            if (number + 1) % 100 == 0:
                so_far = dict(Counter(verdicts.values()))
                print(f"to {number + 1}, {process_time():.0f} s: {so_far}", flush=True)
    tally = Counter(verdicts.values())
    print(f"{tally.total():,} distinct mutants of {len(among)} proved solvers")
    for verdict in sorted({*tally, UNSOUND}):
        print(f"{tally[verdict]:>6,}  {verdict}")
    sys.exit(1 if tally[UNSOUND] else 0)


if __name__ == "__main__":
    main()
