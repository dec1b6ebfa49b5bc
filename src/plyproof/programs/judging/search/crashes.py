"""An exception is the search's fault only at a call that the program could make."""

import sysconfig
from contextlib import suppress
from traceback import walk_tb

from plyproof.core.replies import steady
from plyproof.core.text import printable
from plyproof.programs.driving import OutOfSteps
from plyproof.programs.explaining.traces import follow
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import EXCEPTION, HANG, Cause, Finding
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import STOPS, Crash, Node
from plyproof.programs.watching.watcher import TooLarge

SLIPS = (LookupError, TypeError, ValueError, NameError, AttributeError, ArithmeticError)
_LIBRARIES = ("/numpy/", "/chess/")


class Crashes:
    def __init__(self, study: Study) -> None:
        self._study, self._tree = study, study.tree
        self.working: set[int] = set()  # the runs of the program in which a search succeeded
        self._found: dict[int, Finding] = {}  # by run

    def see(self, crash: Crash) -> None:
        node, walker = crash.node, self._study.walker
        invented = node.moved and (len(walker.counters) > 1 or not walker.depth_is_fixed())
        if invented or node.turn.guessed or node.turn.run in self._found:
            return
        try:
            if node.parent or self._has_moves(node):
                self._tree.search(node, REAL_CALLS)
        except Crash as real:
            if found := self._finding(node, real.error):
                self._found[node.turn.run] = found
        except TooLarge:
            return

    def finding(self) -> Finding | None:
        """A run in which nothing works may have been given nonsense at its menus. It counts only
        if no run works, and the error is in the search's own lines."""
        search = self._tree.watcher.search
        for run, found in self._found.items():
            in_search = any(map(found.cause.place.is_in, (*search.cycle, *search.roots)))
            if run in self.working or (in_search and not self.working):
                return found
        return None

    def _has_moves(self, node: Node) -> bool:
        """A game loop that asks for a move when the game is over is at fault itself."""
        calls = self._tree.watcher.calls
        with suppress(*STOPS):
            self._tree.search(node, 1)
        return self._tree.watcher.calls > calls + 1

    def _finding(self, node: Node, error: BaseException) -> Finding | None:
        folder, setting = self._tree.watcher.folder, self._study.words.setting(node)
        frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        own = [Place(f.removeprefix(folder), line) for f, line in frames if f.startswith(folder)]
        if own and isinstance(error, OutOfSteps):
            story = [setting, "It never returns."]
            return Finding(HANG, node, story, Cause(own[-1], "this loop does not end."))
        if not own or not self._is_a_slip(node, error, frames[-1][0]):
            return None
        what = steady(printable(f"{type(error).__name__}: {error}"))
        cause = self._missing_return(node, error) or Cause(own[-1], f"it raises {what}.")
        in_root = node.is_root and cause.place.is_in(node.call.hook.place)
        never_loses = self._study.words.marks and not self._study.walker.has_limit
        if in_root and never_loses and self._has_lost(node):
            return None
        flaw = EXCEPTION.within("move" if in_root else "search")
        return Finding(flaw, node, [setting, f"It raises {what}."], cause)

    def _is_a_slip(self, node: Node, error: BaseException, file: str) -> bool:
        """And not for want of something that a stand-in lacks, or that its `main` would set up."""
        if isinstance(error, AttributeError):
            is_own = error.obj is None or node.turn.scope.is_own(type(error.obj))
            if node.turn.built or not is_own:
                return False
        if node.turn.built and type(error) is NameError:
            return False
        homes = (self._tree.watcher.folder, sysconfig.get_path("stdlib"))
        is_theirs = file.startswith(homes) or any(library in file for library in _LIBRARIES)
        return isinstance(error, SLIPS) and is_theirs

    def _has_lost(self, root: Node) -> bool:
        """Whether all its moves are the same loss, which a search to the end never walks into."""
        tree = self._tree
        with suppress(*STOPS):
            scores = (tree.solve(move, REAL_CALLS).score or 0 for move in tree.expand(root))
            return set(map(tree.scores.verdict, scores)) in ({1}, {-1})
        return False

    def _missing_return(self, node: Node, error: BaseException) -> Cause | None:
        tree = self._tree
        if not isinstance(error, TypeError):
            return None
        cycle = {function.name.rpartition(".")[2] for function in tree.watcher.search.cycle}
        calls = follow(tree.watcher.folder, lambda: tree.search(node, REAL_CALLS)).all()
        empty = (call for call in calls if call.function in cycle and call.result is None)
        ends = [call.lines[-1].place for call in empty if call.lines and not call.raised]
        if not ends:
            return None
        place = Place(ends[-1].file, self._study.source.statement(ends[-1]).end_lineno or 0)
        return Cause(place, "the function ends here with no score, so its caller gets None.")
