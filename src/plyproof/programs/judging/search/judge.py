"""Holds each solved position to the best of its moves, and the real search to that."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import WRONG_VALUE, Finding, Flaw
from plyproof.programs.judging.search.causes import cause_of
from plyproof.programs.judging.search.chance import ChanceJudge
from plyproof.programs.judging.search.crashes import Crashes
from plyproof.programs.judging.search.records import RecordedSearch, agrees
from plyproof.programs.judging.search.steps import is_sound, repeats, wrong_step
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import STOPS, Crash, Node
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.steps import examine, looks_best, responds
from plyproof.programs.watching.watcher import TooLarge

_SAMPLED = 25  # positions that are examined though they look right
_EXAMINED = 80
_INQUIRIES = 12  # into searches that differ from their trees
_ENOUGH = 200  # real searches, after which one with no window and no table gets fewer
_SELECTIVE = (
    "its tree depends on its window, as with reductions or futility pruning; "
    "positions where that changes the score were not judged"
)
_RANDOM = "its scores or moves are partly random, so its pruning was not judged there"


class SearchJudge:
    def __init__(self, study: Study) -> None:
        self._study, self._tree = study, study.tree
        self.finding: Finding | None = None
        self.crashes = Crashes(study)
        self.forms = Counter[str]()  # of the positions that were examined
        self.searches = 0  # real ones, that were compared
        self.is_thin = False  # they are few, though its game has more
        self._forms_at = defaultdict[Place, Counter[str]](Counter)  # by the line that calls
        self._seen = WeakSet[Node]()
        self._chance = ChanceJudge(study)
        self._inquiries = 0
        # If made-up scores never reach its results, some other number was taken for them.
        self.is_understood = True
        nodes = [node for node in study.families() if len(node.moves) > 1 and not node.is_root]
        with study.budget.confirming(), suppress(*STOPS):
            self.is_understood = not nodes or any(responds(self._tree, n) for n in nodes[:12])

    @property
    def is_mostly_best(self) -> bool:
        forms = self.forms
        return forms["best"] + forms["average"] + forms["floor"] > forms.total() / 2

    def judge(self, top: Node) -> None:
        """Each new position, from the leaves up, so that a fault is met at its smallest."""
        for node in top.below():
            if node.children and not (self.finding or node.is_root or node in self._seen):
                self._seen.add(node)
                try:
                    self.finding = self._step(node) or self._real(node)
                except Crash as crash:
                    self.crashes.see(crash)
                except TooLarge:
                    continue

    def explain(
        self,
        node: Node,
        is_right: Callable[[Any], bool],
        flaw: Flaw,
        story: list[str],
        warm: Callable[[], object] | None = None,
    ) -> Finding | None:
        """The fault behind a real search that differs from its solved tree, if that is certain.
        It is the move's only if it lies in the first call, and leaves its score alone."""
        self._inquiries += 1
        with self._study.budget.confirming():
            if self._inquiries > _INQUIRIES or not (self.is_understood and self._is_sure(node)):
                return None
            search = RecordedSearch(self._tree, node, is_right, warm)
            if not (found := cause_of(self._study, search)):
                self._study.note(_SELECTIVE)
                return None
            at_top = search.culprit() is search.top and (node.is_root or self.is_real(node))
        cause, changes_board = found
        flaw = flaw._replace(kind="board-changed") if changes_board else flaw
        in_move = at_top and not warm and cause.place.is_in(node.call.hook.place)
        return Finding(flaw if in_move else flaw.within("search"), node, story, cause)

    def is_real(self, node: Node) -> bool:
        """Whether the real search gives a solved position its score."""
        return equal(self._tree.scores.read(self._tree.search(node, 4 * REAL_CALLS)), node.score)

    def table_may_know_more(self, top: Node) -> bool:
        """Where one position is met at two depths, a sound table has looked further."""
        tree = self._tree
        inner = [node for node in top.below() if not node.is_root]
        if not tree.watcher.has_table or not any(map(tree.is_at_limit, inner)):
            return False
        return len({tree.position(n.call) for n in inner}) < len({tree.key(n.call) for n in inner})

    def _step(self, node: Node) -> Finding | None:
        examined = self.forms.total()
        sampled = examined < _SAMPLED and len(node.children or ()) > 1
        if not (sampled or (examined < _EXAMINED and not looks_best(node))):
            return None
        step = examine(self._tree, node, REAL_CALLS)
        self.forms[step.form] += 1
        by_site = self._forms_at[node.loop]
        by_site[step.form] += 1
        if step.form == "no-effect" and not by_site["no-effect"] == by_site.total() >= 5:
            return None  # now and then, that is a win which it saw without a call
        with self._study.budget.confirming():
            if step.form == "average" and self.forms["average"] <= _SAMPLED:
                return self._chance.judge(node)
            return wrong_step(self._study, node, step)

    def _real(self, node: Node) -> Finding | None:
        tree, truth = self._tree, node.score
        plain = tree.window is None and not tree.watcher.has_table
        little_to_show = (plain or node.height < 2) and self.searches > _ENOUGH
        most = 1 + self.searches % 50 * 4 if little_to_show else REAL_CALLS * (1 if plain else 4)
        if node.size > most or truth is None:
            return None
        score = tree.scores.read(tree.search(node, REAL_CALLS))
        self.searches += 1
        self.crashes.working.add(node.turn.run)
        if self.searches < 50 and tree.watcher.find_tables(node.call):
            tree.solved.clear()
            return None

        def is_right(result: Any) -> bool:
            return agrees(tree, tree.natural(node).arguments, tree.scores.read(result), truth)

        if is_right(score) or self.table_may_know_more(node):
            return None
        # A table may hold a win that was met at another ply, and so scores a little more or less.
        counts_plies = len(tree.scores.endings) > 3 and not self._study.words.marks
        if tree.watcher.has_table and counts_plies and tree.scores.alike(score or 0, truth):
            return None
        fact = f"by its own scores the position is worth {score_text(truth)}"
        story = [self._study.words.setting(node), f"It returns {score_text(score)}, but {fact}."]
        return self.explain(node, is_right, WRONG_VALUE, story) or self._hidden_step(node)

    def _hidden_step(self, top: Node) -> Finding | None:
        """A wrong step can look right for another kind of position."""
        inner = (node for node in top.below() if node.children and self._inquiries <= _INQUIRIES)
        steps = ((node, examine(self._tree, node, REAL_CALLS)) for node in inner)
        found = (wrong_step(self._study, n, step) for n, step in steps if step.form != "no-effect")
        return next(filter(None, found), None)

    def _is_sure(self, top: Node) -> bool:
        """Whether every score in a solved tree is the best of its moves, and none is by chance."""
        for node in (node for node in top.below() if not node.is_root):
            if node.children and not is_sound(self._study, node):
                return False
            if not repeats(self._tree, node):
                self._study.note(_RANDOM)
                return False
        return True
