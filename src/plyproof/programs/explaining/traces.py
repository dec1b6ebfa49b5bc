"""Which of the program's lines one call ran, and what the functions that it called returned."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from plyproof.programs.finding import Place
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.tree import Tree, made_up
from plyproof.spec.game import Payoff

_MAX_LINES = 300_000


@dataclass(eq=False)
class TracedLine:
    place: Place
    calls: list["Trace"] = field(default_factory=list)


@dataclass
class Trace:
    """A comprehension or a lambda counts as part of the function that it is in."""

    function: str
    lines: list[TracedLine] = field(default_factory=list)
    result: Any = None
    raised: bool = False

    def all(self) -> Iterator["Trace"]:
        """This call, then the deeper ones, level by level."""
        pending = [self]
        for trace in pending:
            yield trace
            pending += (call for line in trace.lines for call in line.calls)


def follow(
    folder: str, work: Callable[[], object], on_line: Callable[[list[Place]], None] | None = None
) -> Trace:
    """`on_line` is told the place in each open call, before the innermost runs its line."""
    top = Trace("", [TracedLine(Place("", 0))])
    stack, lines = [top], 0

    def enter(frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if not code.co_filename.startswith(folder) or code.co_name[0] == "<" or lines > _MAX_LINES:
            return None
        trace = Trace(code.co_name)
        if stack[-1].lines:
            stack[-1].lines[-1].calls.append(trace)
        stack.append(trace)
        return step

    def step(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal lines
        if event != "return":
            stack[-1].raised = event == "exception"
        if event == "line":
            lines += 1
            file = frame.f_code.co_filename.removeprefix(folder)
            stack[-1].lines.append(TracedLine(Place(file, frame.f_lineno)))
            if on_line:
                on_line([trace.lines[-1].place for trace in stack[1:] if trace.lines])
        elif event == "return":
            stack.pop().result = value
        return step

    sys.settrace(enter)
    try:
        with suppress(*STOPS):
            work()
    finally:
        sys.settrace(None)
    return max(top.lines[0].calls, key=lambda trace: len(trace.lines), default=Trace(""))


def trace_of(tree: Tree, node: Node, scores: Sequence[Payoff] = ()) -> Trace:
    """Of one position's own code, when its moves have these scores, or else made-up ones."""
    feed = tree.feeding(lambda place: scores[place] if place < len(scores) else made_up(place))
    return follow(tree.watcher.folder, lambda: tree.probe(node, feed))
