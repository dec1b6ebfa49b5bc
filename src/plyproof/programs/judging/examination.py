"""Spends a counted budget on one search: small trees, its rules, its move, and larger trees."""

from collections.abc import Callable
from functools import partial

from plyproof.core.parts import Part
from plyproof.core.progress import Progress
from plyproof.programs.judging.judges import Judges
from plyproof.programs.judging.move.rounds import MoveRounds
from plyproof.programs.judging.search.tables import wrong_table_hit
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Crash, Node, Turn
from plyproof.programs.watching.watcher import TooLarge

_IDLE = 25  # rounds that meet nothing new
_GAMES_KEPT = 40
_TO_TRANSPOSE = 4  # plies, in which two orders of moves can meet above the leaves


def examine(study: Study, until: Part | None, progress: Progress) -> Judges:
    """With `until`, it stops at a fault in that part."""
    examination = _Examination(study, until, progress)
    judges = examination.judges
    moves = MoveRounds(study, judges.move, judges.search, judges.see_tree)
    phases = (
        (0.12, partial(examination.search_round, 80)),
        (0.25, examination.rules_round),
        (1 if study.wants_quick_wins else 0.25, moves.next),
        (0.2, examination.table_round),
        (0.12, partial(examination.search_round, 600)),
        (0.26, partial(examination.search_round, 2_500)),
    )
    for share, one_round in phases if not judges.broken else ():
        examination.repeat(one_round, share / 2 if judges.findings() else share)
        judges.weigh_rules()
    return judges


class _Examination:
    """Each round says whether there is more to do."""

    def __init__(self, study: Study, until: Part | None, progress: Progress) -> None:
        self._study, self._until, self._progress = study, until, progress
        self._tree, self._walker, self._budget = study.tree, study.walker, study.budget
        self.judges = Judges(study)
        self._games = [game for game in study.games if game]

    def repeat(self, one_round: Callable[[], bool], share: float) -> None:
        tree, budget, crashes = self._tree, self._budget, self._walker.crashes
        end, idle = budget.allow(share), 0
        while idle < _IDLE and budget.spent() < end and not (budget.is_overdue() or self._done()):
            known = self._coverage()
            try:
                if not one_round():
                    return
            except Crash as crash:
                crashes.append(crash)
            except TooLarge:
                pass
            while crashes:
                self.judges.search.crashes.see(crashes.pop())
            idle = idle + 1 if known == self._coverage() else 0
            budget.forget_if_full()
            self._progress(f"judged {tree.positions:,} positions of its own game")

    def rules_round(self) -> bool:
        rules, walker = self.judges.rules, self._walker
        if not rules or self.judges.of_rules:
            return False
        turn = rules.where_to_start(self._study.turns)
        game = walker.play(walker.top(turn), rules.guide(), self._budget.calls(0.05), 14)
        self._see(game)
        if rules.needs_endgames and len(game) > 5:
            self._solve_near(game, len(game) - 5, 150)
        return True

    def search_round(self, limit: int) -> bool:
        walker, dice = self._walker, self._walker.dice
        if self.judges.search.finding:
            return False
        if not self._games or not walker.has_limit or dice.random() < 0.25:
            turn: Turn = dice.choice(self._study.turns)
            self._see(walker.play(walker.top(turn), walker.any_move, self._budget.calls(0.02)))
        if self._games:
            game = dice.choice(self._games) if walker.has_limit else self._games[-1]
            late = max(0, len(game) - 1 - dice.randrange(10))
            place = late if dice.random() < 0.5 else dice.randrange(len(game))
            self._solve_near(game, place, limit)
        return True

    def table_round(self) -> bool:
        study, search, dice = self._study, self.judges.search, self._walker.dice
        if search.finding or not (
            self._tree.watcher.has_table and study.words.marks and self._games
        ):
            return False
        nodes = [node for node in dice.choice(self._games) if node.children and not node.is_root]
        for node in dice.sample(nodes, k=bool(nodes)):
            search.finding = wrong_table_hit(study, self._tree.with_plies(node, _TO_TRANSPOSE))
        return True

    def _see(self, game: list[Node]) -> None:
        if game:
            self._games = [*self._games[-_GAMES_KEPT:], game]
            self.judges.see_game(game)

    def _solve_near(self, game: list[Node], place: int, limit: int) -> None:
        """Ever larger trees: from the end of the game back, or ever deeper from one position."""
        tree, limit = self._tree, min(limit, self._budget.calls(0.12))
        is_limited = tree.plies_left(game[place]) is not None
        size = 1
        for node in self._deepening(game, place) if is_limited else game[::-1]:
            width = max(len(node.children or ()), 2)
            too_large = size * width > 3 * limit if is_limited else size > 4 * REAL_CALLS
            if too_large or node.is_root:
                return
            solved = tree.solve(Node(node.call, node.turn, node.parent, node.moved), limit)
            self.judges.see_tree(solved)
            size = solved.size

    def _deepening(self, game: list[Node], place: int) -> list[Node]:
        """Depth changes by two plies at a time, so two positions in a row take turns."""
        tree = self._tree
        lefts = {node: tree.plies_left(node) or 0 for node in game if not node.is_root}
        near = [node for node in game[max(0, place - 1) : place + 1] if node in lefts]
        return [
            tree.deepened(node, plies - lefts[node])
            for plies in range(1, min(max([2, *lefts.values()]), 12) + 1)
            for node in near
            if (plies - lefts[node]) % 2 == 0
        ]

    def _coverage(self) -> object:
        rules = self.judges.rules
        return len(self._tree.solved), self.judges.move.tried, rules and rules.endings

    def _done(self) -> bool:
        """An exception counts only once it is known whether anything else works."""
        flaws = (finding.flaw for finding in self.judges.findings())
        is_settled = bool(self.judges.search.searches)
        return any(f.part == self._until and (f.kind != "exception" or is_settled) for f in flaws)
