"""One run of a program from fresh modules, with its search watched."""

import inspect
import math
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from importlib import import_module
from types import CodeType
from typing import Any

from plyproof.core.text import printable
from plyproof.programs.driving import surroundings
from plyproof.programs.driving.clock import CLOCK
from plyproof.programs.driving.console import CONSOLE
from plyproof.programs.driving.loading import Importer, Part
from plyproof.programs.driving.outline import ProgramOutline
from plyproof.programs.driving.steps import HOOKS, STEP, WATCH, OutOfSteps, Stop, allow_steps
from plyproof.programs.driving.user import STEPS, USER
from plyproof.programs.driving.windows.desktop import DESKTOP
from plyproof.programs.finding import Function

Wrap = Callable[[Any, Function], Callable[..., Any]]

HANG_SECONDS = 3  # of CPU without a call of the search
_TURNS = 5_000  # calls from outside the search, in one run
_TRIAL_CALLS = 200
_RIVAL_CALLS = 600


class ProgramRunner:
    def __init__(self, outline: ProgramOutline, wrap: Wrap, seed: int) -> None:
        self._program, self._search, self._outline = outline.program, outline.search, outline
        self._wrap, self._seed = wrap, seed
        own = [*self._search.cycle, *self._search.roots]
        self._watched = own + [f for s in self._program.searches for f in s.cycle if f not in own]
        self.importer = Importer(outline, self._watched, self._run_part)
        self.count = 0
        self.turns = self.searched = 0  # in the last run: calls from outside, calls of the cycle
        self.error = ""
        self.after_search: BaseException | None = None  # raised at once after its first search
        self._actions = 0  # of the user, when the search was last called
        self.raised: set[tuple[str, str]] = set()  # in any run: a function, and a kind of error
        self.hung = self.rolled = self.lacks_module = False
        self._running = self._trying = False
        self._endless: set[CodeType] = set()  # cells and statements that are not run again
        self._depth = self._rival_depth = self.rival_calls = 0

    def run(self, script: str, start: Callable[[], object]) -> None:
        self.count += 1
        self.turns = self.searched = self.rival_calls = 0
        self.error, self.hung, self.after_search = "", False, None
        os.chdir((self._program.folder / script).parent)
        surroundings.prepare(self._outline.text, self._seed * 1_000_003 + self.count)
        CONSOLE.install(self._program)
        self.importer.reset(script)
        sys.argv = [script]
        HOOKS[WATCH] = lambda index: partial(self._watch, self._watched[index])
        outer = HOOKS[STEP]
        allow_steps(STEPS)
        USER.arrive()
        self._running, dice = True, random.getstate()
        signal.signal(signal.SIGVTALRM, self._interrupt)
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS, 1)
        try:
            start()
            DESKTOP.run()  # under IDLE or Jupyter a window stays open without a main loop
        except (Stop, SystemExit):
            pass
        except (Exception, OutOfSteps, KeyboardInterrupt) as error:
            self._note(error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            self._running = USER.present = False
            HOOKS[STEP] = outer
            self.rolled = random.getstate() != dice

    def namespace(self, script: str) -> dict[str, Any]:
        """Runs the script with its game loop cut short. Its names hide other modules' names."""
        self.importer.reset(script)
        self.importer.piecemeal = True
        try:
            main = self.importer.run_as_main(script)
            used = self.importer.loaded[:]
            for name in self._outline.libraries():
                with suppress(Exception):  # it may be of no use to the call
                    import_module(name)
        finally:
            self.importer.piecemeal = False
            USER.arrive()
        DESKTOP.reset()
        allow_steps(STEPS)
        names: dict[str, Any] = {"math": math, "inf": math.inf}
        for module in [*self.importer.loaded, *used, main]:
            names |= vars(module)
        return names

    def works(self, call: str, names: dict[str, Any]) -> bool:
        """Whether the call starts a real search, and gets some way without an error."""
        self.searched, self._trying = 0, True
        USER.arrive()
        allow_steps(STEPS)
        try:
            eval(call, names)
        except Stop:
            pass
        except (Exception, SystemExit, OutOfSteps):
            return False
        finally:
            self._trying = False
        return self.searched > 1

    def _run_part(self, part: Part, names: dict[str, Any]) -> None:
        """A cell, or a statement. If it fails, the later ones still run."""
        loading = self.importer.piecemeal
        USER.waited = 0
        if part.code in self._endless:
            return
        if loading:
            USER.present = self._outline.sets_up(part.nodes[0])
        allow_steps(STEPS)
        try:
            exec(part.code, names)
        except Stop:
            if not loading and self.turns:
                raise
        except ModuleNotFoundError:
            raise  # the search needs it, or the import would have been passed over
        except SystemExit:
            pass
        except (Exception, OutOfSteps) as error:
            self._note(error)
            if isinstance(error, OutOfSteps) and not self.turns:
                self._endless.add(part.code)
                self.hung = False
                signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS, 1)

    def _interrupt(self, number: int, frame: object) -> None:
        self.hung = True
        raise OutOfSteps

    def _note(self, error: BaseException) -> None:
        USER.crashed(error)
        if self.turns == 1 and self.searched and USER.actions == self._actions:
            self.after_search = self.after_search or error
        self.importer.note_missing(error)
        self.lacks_module = isinstance(error, ModuleNotFoundError)
        what = f"{type(error).__name__}: {error}"
        if isinstance(error, OutOfSteps):
            what = "it hangs here, or takes very long"
        self.error = printable(what)
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if file := self.importer.file_of(frame.f_code.co_filename):
                place = self._program.place(file, line or frame.f_code.co_firstlineno)
                self.error = printable(f"{place}: {what}")
                self.raised.add((frame.f_code.co_name, type(error).__name__))
                break

    def _watch(self, info: Function, function: Any) -> Any:
        in_cycle = info in self._search.cycle
        if in_cycle or info in self._search.roots:
            wrapped = self._wrap(function, info)
            driven = partial(self._call, function, wrapped, in_cycle)
        else:
            wrapped, driven = function, partial(self._call_rival, function, [])

        @wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            if not self._running:
                return wrapped(*arguments, **options)
            if self.importer.piecemeal:
                raise Stop
            return driven(arguments, options)

        for name in ("cache_clear", "cache_info"):
            if hasattr(function, name):
                setattr(watched, name, getattr(function, name))
        return watched

    def _call(self, function: Any, wrapped: Any, in_cycle: bool, given: Any, options: Any) -> Any:
        self.searched += in_cycle
        if self._trying:
            if self.searched > _TRIAL_CALLS:
                raise Stop
            return function(*given, **options)
        if in_cycle:
            USER.reached_search()
            self.rival_calls = min(self.rival_calls, _RIVAL_CALLS)
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS, 1)
            if self._depth < 2:
                CLOCK.sleep(_thinking_time(function, given))
        outermost = not self._depth
        self.turns, self._actions = self.turns + outermost, USER.actions
        self.error = ""  # one in an earlier cell or statement did not end the run
        self._depth += 1
        try:
            if outermost:
                if self.turns > _TURNS:
                    raise Stop
                allow_steps(100 * STEPS)
            return wrapped(*given, **options)
        except Stop:
            if outermost:
                outermost = False
                allow_steps(0, Stop)  # in case a `finally` swallows it
            raise
        finally:
            self._depth -= 1
            if outermost:
                allow_steps(STEPS)

    def _call_rival(self, function: Any, results: list[Any], given: Any, options: Any) -> Any:
        """Another search of the program. Once it has had its share, it looks only one move on."""
        if self._depth:
            return function(*given, **options)
        self.rival_calls += 1
        if self.rival_calls > 30 * _RIVAL_CALLS:
            raise Stop
        allow_steps(STEPS)
        if self.rival_calls > _RIVAL_CALLS and self._rival_depth and results:
            return results[0]
        self._rival_depth += 1
        try:
            results[:] = [function(*given, **options)]
        finally:
            self._rival_depth -= 1
        return results[0]


def _thinking_time(function: Any, given: tuple[Any, ...]) -> float:
    """About what the real call would take, so that deepening against the clock ends as it would."""
    names = inspect.unwrap(function).__code__.co_varnames
    depths = (v for name, v in zip(names, given, strict=False) if "depth" in name.lower())
    return min(1.0, 1e-4 * 4.0 ** min(10, next((d for d in depths if type(d) is int), 2)))
