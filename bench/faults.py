"""Faults found, size and time: `plyproof check` beside a plain Hypothesis test.

Both run as whole commands, from start to exit. Then the checker meets the mutants of `impl/`.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import plyproof
from tests.mutants import mutants
from tests.reference import fails_by_the_spec, loaded, some_case_fails
from tests.support import PLYPROOF, ROOT, SAMPLES, samples, violation

SMALLEST = json.loads((SAMPLES / "smallest.json").read_text())
MUTATED = "fail_soft fail_hard negamax principal_variation transposition iterative_deepening"

Run = tuple[int | None, float]  # the counterexample's positions, if there is one, and seconds


def timed(command: list[str]) -> tuple[str, float]:
    with TemporaryDirectory() as scratch:  # no saved counterexample may help
        began = perf_counter()
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        return done.stdout, perf_counter() - began


def check(path: Path, seed: int, *flags: str) -> Run:
    output, seconds = timed([*PLYPROOF, "check", str(path), "--json", f"--seed={seed}", *flags])
    found = json.loads(output).get("counterexample")
    return found and len(found["game"]["positions"]), seconds


def plain(path: Path, seed: int) -> Run:
    script = ROOT / "bench" / "plain_hypothesis.py"
    output, seconds = timed([sys.executable, str(script), str(path), str(seed)])
    return json.loads(output), seconds


def report(name: str, runs: list[tuple[Path, Run]]) -> None:
    found = [(size - SMALLEST[path.stem], seconds) for path, (size, seconds) in runs if size]
    print(
        f"{name:<18} found {len(found)} of {len(runs)}; positions over the smallest known: "
        f"median {median(extra for extra, _ in found):+g}, worst {max(found)[0]:+d}; "
        f"median {median(seconds for _, seconds in found):.2f} s"
    )


def on_samples(seeds: int) -> None:
    faulty = samples("faulty")
    report("plyproof", [(path, check(path, seed)) for path in faulty for seed in range(seeds)])
    report("plain Hypothesis", [(path, plain(path, 0)) for path in faulty])
    sound = samples("correct") + samples("kept_state")
    for name, flags, repeats in (("tested", ["--up-to=tested"], seeds), ("default", [], 1)):
        runs = [check(path, seed, *flags) for path in sound for seed in range(repeats)]
        seconds = [taken for _, taken in runs]
        print(
            f"correct, {name:<9} accused {sum(bool(size) for size, _ in runs)} of {len(runs)}; "
            f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        )


def on_mutant(source: str) -> str:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "mutant.py")
        path.write_text(source)
        result = plyproof.check(path, up_to="tested", returns="value,move")
    if result.counterexample is None:
        return "missed" if some_case_fails(loaded(source), games=1_000) else "passed by both"
    case = result.counterexample.case
    agreed = violation(result) == "hang" or fails_by_the_spec(loaded(source), case)
    return "caught" if agreed else "falsely accused"


def on_mutants() -> None:
    files = [ROOT / "impl" / f"{name}.py" for name in MUTATED.split()]
    sources = [source for file in files for _, source in mutants(file.read_text())]
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(on_mutant, sources))
    kinds = ("caught", "passed by both", "missed", "falsely accused")
    print(f"{len(sources)} mutants: " + ", ".join(f"{outcomes.count(k)} {k}" for k in kinds))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="0 skips the samples")
    parser.add_argument("--mutants", action=argparse.BooleanOptionalAction, default=True)
    chosen = parser.parse_args(arguments or [])
    if chosen.seeds:
        on_samples(chosen.seeds)
    if chosen.mutants:
        on_mutants()


if __name__ == "__main__":
    main(sys.argv[1:])
