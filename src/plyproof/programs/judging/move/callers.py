"""A program that breaks as soon as its search has answered never plays a move."""

from traceback import walk_tb
from typing import Any

from plyproof.core.replies import steady
from plyproof.core.text import printable
from plyproof.programs.driving import Stop, uses_stand_ins
from plyproof.programs.driving.driver import Driver, Run
from plyproof.programs.explaining.callers import uses_answer
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import EXCEPTION, Cause, Finding
from plyproof.programs.judging.search.crashes import SLIPS
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.watching.watcher import Arguments, Hook

_CALLS = 70_000  # enough for tic-tac-toe with no pruning, after one move


def crash_after_search(study: Study, driver: Driver, runs: list[Run]) -> Finding | None:
    """At one line in every run, and again when the search is real, and not answered for it.
    A stand-in for a window or a sound could be to blame, so there must be none."""
    place, *others = {_place(study, run) for run in runs}
    if others or not place or uses_stand_ins():
        return None
    watcher, last = study.tree.watcher, study.tree.watcher.calls + _CALLS

    def for_real(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        if watcher.calls > last or study.budget.is_overdue():
            raise Stop
        return hook.function(*args, **keywords)

    watcher.answer = for_real
    real = next(driver.runs(), None)
    if not real or _place(study, real) != place:
        return None
    what = steady(printable(f"{type(real.crash).__name__}: {real.crash}"))
    story = [f"As soon as its search has answered, it raises {what}.", "It does so in every game."]
    first = Node(study.turns[0].call, study.turns[0])
    return Finding(EXCEPTION.within("move"), first, story, Cause(place, f"it raises {what}."))


def _place(study: Study, run: Run) -> Place | None:
    """Of a slip in the program's own lines, while it uses what its search answered."""
    if run.built or not isinstance(run.crash, SLIPS):
        return None
    watcher, frames = study.tree.watcher, walk_tb(run.crash.__traceback__)
    *outer, place = (Place(frame.f_code.co_filename, line) for frame, line in frames)
    places = [Place(p.file.removeprefix(watcher.folder), p.line) for p in (*outer, place)]
    in_search = any(p.is_in(f) for p in places for f in watcher.search.cycle)
    if in_search or not place.file.startswith(watcher.folder) or not study.turns:
        return None
    site = study.turns[0].call.site
    return places[-1] if any(uses_answer(study.source, site, p) for p in places) else None
