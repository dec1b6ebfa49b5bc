"""Takes the place of each function of the search, so that any call can be held, or answered."""

import random
import sys
from collections.abc import Callable, Mapping
from copy import copy
from functools import wraps
from inspect import Parameter, signature
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from plyproof.programs.driving import Stop, step_limit
from plyproof.programs.finding import Function, Place, Search
from plyproof.programs.watching.scope import Scope
from plyproof.programs.watching.snapshots import Snapshot, changed, put_entries

Arguments: TypeAlias = dict[str, Any]
Answer: TypeAlias = Callable[["Hook", tuple[Any, ...], Arguments], Any]

_STEPS = 3_000_000  # turns of the program's `while` loops in one call


class TooLarge(Stop):
    """A call has outgrown the work that was allowed for it."""


class Hook:
    """One of the program's functions, as it was before it was watched."""

    def __init__(self, function: Callable[..., Any], place: Function, is_root: bool) -> None:
        self.function, self.place, self.is_root = function, place, is_root
        parameters = signature(function).parameters.values()
        self._in_order = [p.name for p in parameters if p.kind <= Parameter.POSITIONAL_OR_KEYWORD]
        self._defaults = {p.name: p.default for p in parameters if p.default is not p.empty}

    def bind(self, args: tuple[Any, ...], keywords: Arguments) -> Arguments:
        """Every argument by name. Those that go to `*args` are named by their place."""
        names = [*self._in_order, *map(str, range(len(self._in_order), len(args)))]
        given = dict(zip(names, args, strict=False)) | keywords
        return {name: given[name] for name in names if name in given} | self._defaults | given

    def unbind(self, arguments: Arguments) -> tuple[tuple[Any, ...], Arguments]:
        rest = dict(arguments)
        args = [rest.pop(name) for name in self._in_order if name in rest]
        while str(len(args)) in rest:
            args.append(rest.pop(str(len(args))))
        return tuple(args), rest


class Call(NamedTuple):
    """A call that the program was about to make, with everything as it stood."""

    hook: Hook
    arguments: Arguments
    snapshot: Snapshot
    scope: Scope
    site: Place  # that made it

    @property
    def flags(self) -> tuple[bool, ...]:
        """By these, one loop may serve both sides, and be wrong for one of them."""
        return tuple(value for value in self.arguments.values() if isinstance(value, bool))

    def given(self, changes: Mapping[str, Any]) -> "Call":
        return self._replace(arguments={**self.arguments, **changes}) if changes else self

    def now(self) -> Snapshot:
        return self.scope.snapshot(self.hook.function, self.arguments)


def call_through(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
    return hook.function(*args, **keywords)


class Watcher:
    """Each call of a watched function goes to `answer`."""

    def __init__(self, search: Search, folder: str) -> None:
        self.search, self.folder = search, folder
        self.answer: Answer = call_through
        self.on_root: Answer = call_through
        self.helpers: set[Function] = set()  # on the cycle, but no position of their own
        self.tables: dict[str, Any] = {}  # by name, each one's content before any search
        self.skipped: set[str] = set()  # the tables, and large constants
        self.caches: list[Callable[[], object]] = []
        self.calls = self.held = 0
        self.parents = 0  # calls that made calls of their own
        self._is_first = False  # the next call would be the first that its caller makes

    @property
    def has_table(self) -> bool:
        return bool(self.tables or self.caches)

    def wrap(self, function: Callable[..., Any], place: Function) -> Callable[..., Any]:
        hook = Hook(function, place, is_root=place not in self.search.cycle)

        @wraps(function)
        def watched(*args: Any, **keywords: Any) -> Any:
            if place in self.helpers:
                return function(*args, **keywords)
            self.calls += 1
            self.parents += self._is_first
            self._is_first = True
            result = (self.on_root if hook.is_root else self.answer)(hook, args, keywords)
            self._is_first = False
            return result

        if hasattr(function, "cache_clear"):
            self.caches.append(function.cache_clear)
        return watched

    def hold(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments, scope: Scope) -> Call:
        self.held += 1
        arguments, frame = hook.bind(args, keywords), self.caller()
        site = Place(frame.f_code.co_filename.removeprefix(self.folder), frame.f_lineno)
        return Call(hook, arguments, scope.snapshot(hook.function, arguments), scope, site)

    def caller(self) -> FrameType:
        """The program's own frame that is making the current call."""
        frame = sys._getframe(1)
        while frame.f_back and not frame.f_code.co_filename.startswith(self.folder):
            frame = frame.f_back
        return frame

    def run(self, call: Call, answer: Answer, *, seed: int = 0, fresh: bool = True) -> Any:
        """What the call returns when `answer` answers its own calls of the search.

        A root may go on to play its move, and then wait for input or exit. That returns None.
        """
        call.snapshot.restore()
        if fresh:
            self.empty_tables(call.snapshot)
        random.seed(seed)
        outer, self.answer, self._is_first = self.answer, answer, True
        try:
            with step_limit(_STEPS):
                return call_through(call.hook, *call.hook.unbind(call.arguments))
        except TooLarge:
            raise
        except (Stop, SystemExit):
            if call.hook.is_root:
                return None
            raise TooLarge from None
        finally:
            self.answer = outer

    def empty_tables(self, snapshot: Snapshot) -> None:
        for clear in self.caches:
            clear()
        for slot, box in snapshot.boxes.items() if self.tables else ():
            content = self.tables.get(slot[-1])
            if content is not None and type(box) is type(content) and len(box) != len(content):
                put_entries(box, content)

    def find_tables(self, call: Call) -> bool:
        """After a call has run: whether it filled a dict or a set that was not yet known."""
        known, after = len(self.tables), call.now()
        for slot in changed(call.snapshot, after):
            box = after.boxes.get(slot)
            before = call.snapshot.content_of(box) if isinstance(box, dict | set) else None
            if box is not None and before is not None and len(before) < len(box):
                self.tables[slot[-1]] = content = copy(box)
                put_entries(content, before)
                self.skipped.add(slot[-1])
        return len(self.tables) > known
