"""Games a second through the line protocol, beside a solver in plyproof's own Python worker.

Each game is turned into a request, sent, solved and judged. Wall time counts, since two processes
share the work.
"""

import shlex
import shutil
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from plyproof.checker.tested.examiner import Examiner
from plyproof.core.settings import Settings
from plyproof.core.targets import target_of
from plyproof.games.generated.sketch import Sketch
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.harness.runners import Runner
from plyproof.harness.runners.command import CommandRunner
from plyproof.harness.runners.python import PythonRunner

EXAMPLES = Path(__file__).parent.parent / "examples"


def solvers(build: str) -> Iterator[tuple[str, Runner, Settings]]:
    yield "Python worker", PythonRunner(target_of("plyproof.impl.negamax:solve")), Settings()
    if shutil.which("g++"):
        program = f"{build}/solver"
        subprocess.run(["g++", "-O2", "-o", program, EXAMPLES / "cpp/solver.cpp"], check=True)
        yield "C++", CommandRunner(shlex.quote(program)), Settings(view="mover")
    if shutil.which("javac"):
        subprocess.run(["javac", "-d", build, *EXAMPLES.glob("java/*.java")], check=True)
        yield "Java", CommandRunner(shlex.join(["java", "-cp", build, "Solver"])), Settings()
    if shutil.which("node"):
        script = str(EXAMPLES / "javascript/solver.mjs")
        yield "JavaScript", CommandRunner(shlex.join(["node", script])), Settings()


def rate(examiner: Examiner, sketches: list[Sketch]) -> float:
    def examine() -> None:
        assert not any(violation for *_, violation in examiner.examine(sketches))

    return len(sketches) / min(repeat(examine, number=1, repeat=5))


def main() -> None:
    sets = list(tiny(Settings())), list(islice(larger(Settings()), 500))
    sizes = [sum(len(sketch.nodes) for sketch in games) / len(games) for games in sets]
    print(f"{'mean positions':14}" + "".join(f"{size:9.0f}{'':10}" for size in sizes))
    peer: list[float] = []
    with TemporaryDirectory() as build:
        for name, runner, settings in solvers(build):
            examiner = Examiner(runner, settings, runner.takes(settings))
            rates = [rate(examiner, games) for games in sets]
            runner.stop()
            peer = peer or rates
            cells = (f"{r:9,.0f}/s {r / p:5.2f} x" for r, p in zip(rates, peer, strict=True))
            print(f"{name:14}" + "".join(cells))


if __name__ == "__main__":
    main()
