"""Runs a program again and again, in whatever way makes it call its search."""

import shlex
import sys
from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from plyproof.programs.driving.arguments import guess_arguments
from plyproof.programs.driving.building import Builder, Built
from plyproof.programs.driving.console import CONSOLE
from plyproof.programs.driving.outline import ProgramOutline
from plyproof.programs.driving.running import ProgramRunner, Wrap
from plyproof.programs.driving.steps import Stop
from plyproof.programs.driving.user import USER
from plyproof.programs.finding import Program, Search
from plyproof.programs.finding.calls import Definition

__all__ = ["Driver", "Run", "Stop"]

MAX_RUNS = 300
# A way of running it is given up after so many runs, or actions, in a row without a search.
FRUITLESS_RUNS, FRUITLESS_ACTIONS = 80, 12_000
_UNLUCKY_RUNS = 6  # for a program that takes no input, but may toss a coin
_DISTRIBUTIONS = {"cv2": "opencv-python", "sklearn": "scikit-learn", "yaml": "PyYAML"}


class Run(NamedTuple):
    how: str
    guessed: bool  # an argument was invented that may not agree with the others
    error: str
    built: bool = False  # nothing in the program makes this call
    crash: BaseException | None = None  # at once after its first search


class Driver:
    def __init__(
        self, program: Program, search: Search, wrap: Wrap, seed: int, call: str | None
    ) -> None:
        self._outline = ProgramOutline(program, search)
        self._runner = ProgramRunner(self._outline, wrap, seed)
        self._seed, self._call = seed, call
        self._needs_arguments = False  # the script that is being tried
        self._errors: list[str] = []  # one for each way that was tried, and always failed

    def runs(self) -> Iterator[Run]:
        """Each run that called the search or a root. Those that did not are passed over."""
        if self._call:
            yield from self._calling(Built(self._call))
            return
        for script in self._outline.scripts():
            if (yield from self._repeat(script, partial(self._as_main, script), None)):
                return
        for function in self._builder.callers():
            for built in self._working_call(function):
                if (yield from self._calling(built)):
                    return

    def raised(self) -> tuple[tuple[str, str], ...]:
        """Each function that has ended a run, with the kind of its error."""
        return tuple(sorted(self._runner.raised))

    def obstacle(self) -> str:
        """Why the search was never reached."""
        name = self._outline.search.name
        if missing := self._runner.importer.missing:
            package = _DISTRIBUTIONS.get(missing, missing)
            return f"its module {missing} is missing (if that is a package: pip install {package})"
        if self._errors:
            return f"it stopped before it called {name}: {self._errors[0]}"
        return (
            f"{self._call} does not call {name}" if self._call else f"nothing made it call {name}"
        )

    def suggested_call(self) -> str:
        """With the parameters' names, for the user to fill in."""
        callable_ = [d for d in self._outline.roots + self._outline.cycle if not d.outer]
        function = (callable_ or self._outline.callers or self._outline.cycle)[0]
        return self._builder.template(function)

    @cached_property
    def _builder(self) -> Builder:
        return Builder(self._outline)

    def _as_main(self, script: str) -> None:
        source = self._outline.sources[script]
        if self._needs_arguments:
            line = source[: source.index("argv")].count("\n")
            sys.argv += guess_arguments(source, CONSOLE.words_near(script, line))
        self._runner.importer.run_as_main(script)

    def _working_call(self, function: Definition) -> list[Built]:
        """The first call of the function that starts a real search, if there is one."""
        found: list[Built] = []

        def try_calls() -> None:
            names = self._runner.namespace(self._outline.home)
            for built in dict.fromkeys(self._builder.calls(function)):
                if self._runner.works(built.text, names) or (USER.actions and "()" in built.text):
                    found.append(built)
                if found or self._runner.hung:
                    return
                if self._runner.searched:  # it may have left the board changed
                    names = self._runner.namespace(self._outline.home)

        if not self._runner.hung or function in self._outline.roots + self._outline.cycle:
            self._runner.run(self._outline.home, try_calls)
        return found

    def _calling(self, built: Built) -> Generator[Run, None, bool]:
        def start() -> None:
            eval(built.text, self._runner.namespace(self._outline.home))

        return self._repeat(self._outline.home, start, built)

    def _repeat(
        self, script: str, start: Callable[[], object], call: Built | None
    ) -> Generator[Run, None, bool]:
        """Runs while that is of use, and returns whether the search was reached."""
        runner, errors = self._runner, []
        reached, fruitless, effort, hangs = False, 0, 0, 0
        USER.forget(self._seed)
        source, self._needs_arguments = self._outline.sources[script], False
        reads_arguments = not call and "argv" in source and "argparse" not in source
        for _ in range(MAX_RUNS):
            runner.run(script, start)
            errors.append(runner.error)
            reached = reached or runner.searched > 0
            fruitless, effort = (
                (0, 0)
                if runner.searched
                else (fruitless + 1, effort + USER.actions + runner.rival_calls)
            )
            # Made-up arguments may spell a nonsense position, so they are the last resort.
            if reads_arguments and not reached and (not USER.actions or fruitless > _UNLUCKY_RUNS):
                self._needs_arguments = True
            rolls = runner.rolled and fruitless < _UNLUCKY_RUNS
            varies = USER.has_chosen or runner.searched > 1 or rolls or self._needs_arguments
            if runner.turns:
                how = (
                    f"called {call.text}" if call else f"ran {shlex.join([script, *sys.argv[1:]])}"
                )
                how += " with generated input" if USER.actions else ""
                built = bool(call and not self._call and not USER.actions)
                yield Run(
                    how, bool(call and call.guessed), runner.error, built, runner.after_search
                )
            varies = varies and (USER.actions > 0 or not runner.lacks_module)
            if not varies or fruitless > FRUITLESS_RUNS or effort > FRUITLESS_ACTIONS:
                break
            hangs += runner.hung and not runner.searched
            if hangs > bool(USER.actions):  # another choice from its menu may do better
                break
        if all(errors) or runner.hung:
            self._errors.append(max(errors, key=errors.count) or runner.error)
        return reached
