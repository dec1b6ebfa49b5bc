"""Plays the program, and keeps each call that it makes of its search.

The search is answered with made-up scores, so that whole games take a moment.
"""

from collections.abc import Hashable
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any

from plyproof.core.progress import Progress
from plyproof.programs.driving import Stop
from plyproof.programs.driving.driver import Driver, Run
from plyproof.programs.driving.user import USER
from plyproof.programs.learning.budget import Budget
from plyproof.programs.learning.conventions import learn_conventions
from plyproof.programs.learning.nodes import Crash, Node, Turn
from plyproof.programs.learning.scores import as_score
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.scope import Scope
from plyproof.programs.watching.watcher import Arguments, Call, Hook, TooLarge, call_through

_RUNS, _STALE_RUNS = 40, 6
_TURNS, _TURNS_IN_A_RUN = 120, 60
_CALLS = 5_000
_SHARE, _SECONDS = 0.6, 5
_ATTEMPTS_TO_LEARN = 24


class Turns:
    def __init__(self, tree: Tree, budget: Budget, seed: int) -> None:
        self.tree, self.found = tree, dict[Hashable, Turn]()
        self.crashes: list[Crash] = []  # of calls that broke off before anything was learnt
        self.learnt = False
        self.runs: list[Run] = []
        self.tables_last = False  # from one turn to the next
        self._budget = budget
        self._dice = Random(seed)
        self._scopes: dict[bool, Scope] = {}
        self._turns: list[Turn] = []
        self._attempts = self._offered = 0
        self._root: Turn | None = None
        self._last: Call | None = None

    def collect(self, driver: Driver, progress: Progress) -> list[Turn]:
        watcher, stale, known = self.tree.watcher, 0, 0
        watcher.answer, watcher.on_root = self._on_search, self._on_root
        for run in driver.runs():
            for turn in (*self._turns, *(crash.node.turn for crash in self.crashes)):
                turn.built, turn.guessed = run.built, run.guessed
            self.runs.append(run)
            self._scopes, self._turns, self._root, self._last, self._offered = {}, [], None, None, 0
            watcher.answer = self._on_search
            stale, known = stale + 1 if len(self.found) == known else 0, len(self.found)
            progress(f"playing it: {known} of its turns seen")
            if self._has_enough() or len(self.runs) >= _RUNS or (known and stale >= _STALE_RUNS):
                break
        watcher.on_root = call_through
        return list(self.found.values())

    def _has_enough(self) -> bool:
        if not self.learnt:
            return self._attempts >= _ATTEMPTS_TO_LEARN
        is_slow = process_time() > _SECONDS  # in what is not counted, such as drawing
        spent = is_slow or self._budget.spent() > _SHARE or self.tree.watcher.calls > _CALLS
        return len(self.found) >= _TURNS or (spent and bool(self.found))

    def _on_root(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        outer, self._root = self._root, self._keep(hook, args, keywords)
        try:
            return hook.function(*args, **keywords)
        finally:
            self._root = outer

    def _on_search(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        tree, root = self.tree, self._root
        is_number = as_score(tree.samples.get(hook.place)) is not None
        if not root or not self.learnt or not is_number:
            self._keep(hook, args, keywords)
        if not self.learnt:
            return self._really(hook, args, keywords)
        if root and is_number and not tree.watcher.tables:
            return self._made_up(hook, args, keywords)
        tree.watcher.answer = self._made_up
        try:
            return hook.function(*args, **keywords)
        finally:
            tree.watcher.answer = self._on_search

    def _made_up(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        if self.tree.watcher.calls > 2 * _CALLS:
            raise Stop
        return self.tree.result_with(hook, self._dice.uniform(0.2, 0.4))

    def _really(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        """Nothing could be learnt from this call, so it is a leaf or it raises an error."""
        watcher = self.tree.watcher
        watcher.answer = self._refuse
        try:
            return hook.function(*args, **keywords)
        finally:
            watcher.answer = self._on_search

    def _refuse(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        raise Stop

    def _keep(self, hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Turn:
        tree, watcher = self.tree, self.tree.watcher
        self._offered += 1
        if self._has_enough() or (self._offered > 10 * _TURNS_IN_A_RUN):
            raise Stop
        if hook.is_root not in self._scopes:
            self._scopes[hook.is_root] = Scope(hook.function, watcher.folder, watcher.skipped)
        scope = self._scopes[hook.is_root]
        call = watcher.hold(hook, args, keywords, scope)
        turn = Turn(call, scope, len(self.runs))
        if self._last and self._last.site == call.site and not hook.is_root:
            turn.before = self._last
        self._last = call
        if not self.learnt:
            self._learn(turn)
        elif self._turns:
            boxes = call.snapshot.boxes.items()
            first = watcher.tables
            self.tables_last |= any(s[-1] in first and len(b) > len(first[s[-1]]) for s, b in boxes)
        # A root that is no function calls the search for each move: a few of those will do.
        often = len(self._turns) < _TURNS_IN_A_RUN // 3 or self._dice.random() < 0.15
        if self.learnt and (hook.is_root or often) and len(self._turns) < _TURNS_IN_A_RUN:
            self._turns.append(turn)
            self.found.setdefault(tree.key(call), turn)
        return turn

    def _learn(self, turn: Turn) -> None:
        watcher = self.tree.watcher
        on_root, watcher.on_root, USER.present = watcher.on_root, call_through, False
        try:
            with suppress(TooLarge):
                nodes = learn_conventions(self.tree, Node(turn.call, turn))
                self.learnt = bool(nodes)
                self._budget.measure(nodes)
        except Crash as crash:
            self.crashes.append(crash)
            self._attempts += 1
            USER.forget(self._dice.getrandbits(32))  # what it was told may be to blame
        finally:
            watcher.on_root, USER.present = on_root, True
            turn.call.snapshot.restore()
            watcher.empty_tables(turn.call.snapshot)
