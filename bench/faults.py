"""Faults found, size and time: `plyproof check` beside a plain Hypothesis test.

Both run as whole commands, from start to exit. Then the checker meets mutants of `impl/`.
Usage: python -m bench.faults [speed] [seeds] [mutants]
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import plyproof
from tests.mutants import mutants
from tests.reference import fails_by_the_spec, loaded, some_case_fails
from tests.support import PLYPROOF, ROOT, SAMPLES, samples, violation

SMALLEST = json.loads((SAMPLES / "smallest.json").read_text())
SOUND = samples("correct") + samples("kept_state")
ADAPTED = {"cs50": "tictactoe.py", "python-chess": "engine.py:negamax"}
SEEDS, MUTANTS = 10, 120
MUTATED = "fail_soft fail_hard negamax principal_variation transposition iterative_deepening"


class Times(NamedTuple):
    """In seconds."""

    clock: float
    processor: float


Run = tuple[int | None, Times]  # with the counterexample's positions, if there is one


def timed(command: list[str]) -> tuple[str, Times]:
    with TemporaryDirectory() as scratch:  # no saved counterexample may help
        began, spent = perf_counter(), sum(os.times()[2:4])
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        return done.stdout, Times(perf_counter() - began, sum(os.times()[2:4]) - spent)


def check(path: Path, seed: int, *flags: str) -> Run:
    output, seconds = timed([*PLYPROOF, "check", str(path), "--json", f"--seed={seed}", *flags])
    found = json.loads(output).get("counterexample")
    return found and len(found["game"]["positions"]), seconds


def plain(path: Path, seed: int) -> Run:
    script = ROOT / "bench" / "plain_hypothesis.py"
    output, seconds = timed([sys.executable, str(script), str(path), str(seed)])
    return json.loads(output), seconds


def findings(runs: list[tuple[Path, Run]]) -> str:
    extra = [size - SMALLEST[path.stem] for path, (size, _) in runs if size]
    return (
        f"found {len(extra)} of {len(runs)}; positions over the smallest known: "
        f"median {median(extra):+g}, worst {max(extra):+d}"
    )


def times(runs: list[Run]) -> str:
    kinds = zip(Times._fields, zip(*(taken for _, taken in runs), strict=True), strict=True)
    return "; ".join(f"{kind}: median {median(s):.2f} s, worst {max(s):.2f} s" for kind, s in kinds)


def compared(runs: list[Run], peers: list[Run]) -> str:
    ours, theirs = (median(taken.clock for _, taken in each) for each in (runs, peers))
    return f"{ours / theirs:.2f} of the peer's time\n  ours {times(runs)}\n  peer {times(peers)}"


def speed() -> None:
    """One command at a time, on seed 0. The two take turns, as a machine's speed drifts."""
    faulty = samples("faulty")
    pairs = [(check(path, 0), plain(path, 0)) for path in faulty]
    sides = [list(side) for side in zip(*pairs, strict=True)]
    for name, runs in zip(("plyproof", "plain Hypothesis"), sides, strict=True):
        print(f"{name}: {findings(list(zip(faulty, runs, strict=True)))}")
    print("failures:", compared(*([run for run in runs if run[0]] for runs in sides)))
    both = [pair for pair in pairs if pair[0][0] and pair[1][0]]
    print("failures that both find:", compared(*map(list, zip(*both, strict=True))))
    passes, peers = map(list, zip(*((check(p, 0), plain(p, 0)) for p in SOUND), strict=True))
    print(f"passes, with {sum(bool(size) for size, _ in passes)} accused:", compared(passes, peers))
    for adapter, target in ADAPTED.items():
        found, (seconds, _) = check(ROOT / "examples" / "adapters" / target, 0, f"--as={adapter}")
        print(f"a pass behind {adapter}: {'accused' if found else 'right'}; {seconds:.1f} s")


def seeds() -> None:
    def sweep(paths: list[Path]) -> list[tuple[Path, Run]]:
        jobs = [(path, seed) for path in paths for seed in range(SEEDS)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(lambda job: (job[0], check(*job, "--up-to=tested")), jobs))

    print(f"{SEEDS} seeds, faulty: {findings(sweep(samples('faulty')))}", flush=True)
    runs = sweep(SOUND)
    print(f"{SEEDS} seeds, right: accused {sum(bool(run[0]) for _, run in runs)} of {len(runs)}")


def on_mutant(source: str) -> str:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "mutant.py")
        path.write_text(source)
        result = plyproof.check(path, up_to="tested", returns="value,move")
    if result.counterexample is None:
        return "missed" if some_case_fails(loaded(source), games=500) else "passed by both"
    case = result.counterexample.case
    agreed = violation(result) == "hang" or fails_by_the_spec(loaded(source), case)
    return "caught" if agreed else "falsely accused"


def on_mutants() -> None:
    files = [ROOT / "impl" / f"{name}.py" for name in MUTATED.split()]
    sources = [source for file in files for _, source in mutants(file.read_text())]
    sources = Random(0).sample(sources, MUTANTS)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(on_mutant, sources))
    kinds = ("caught", "passed by both", "missed", "falsely accused")
    print(f"{len(sources)} mutants: " + ", ".join(f"{outcomes.count(k)} {k}" for k in kinds))


def main() -> None:
    parts = {"speed": speed, "seeds": seeds, "mutants": on_mutants}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
