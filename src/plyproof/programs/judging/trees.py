"""Chooses the games that are played, and the trees in them that are solved."""

from functools import cached_property

from plyproof.programs.judging.judges import Judges
from plyproof.programs.judging.search.tables import wrong_table_hit
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node, Turn

_GAMES_KEPT = 40
_ENDGAME = 14  # plies
_TO_TRANSPOSE = 4  # plies, in which two orders of moves can meet above the leaves


class TreeRounds:
    """Each round says whether there is more to do."""

    def __init__(self, study: Study, judges: Judges) -> None:
        self._study, self._judges = study, judges
        self._tree, self._walker, self._budget = study.tree, study.walker, study.budget
        self._games = [game for game in study.games if game]

    def rules_round(self, share: float = 0.05) -> bool:
        rules, walker = self._judges.rules, self._walker
        if not rules or self._judges.of_rules:
            return False
        turn = rules.where_to_start(self._study.turns)
        game = walker.play(walker.top(turn), rules.guide(), self._budget.calls(share), 14)
        self._see(game)
        if rules.needs_endgames and len(game) > 5:
            self._solve_near(game, len(game) - 5, 150)
        return True

    def search_round(self, limit: int) -> bool:
        walker, dice = self._walker, self._walker.dice
        if self._judges.search.finding:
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

    def small_round(self) -> bool:
        """The least that can be compared: a position with few moves, and those moves."""
        nodes = [n for game in self._games for n in game if n.children and not n.is_root]
        if nodes:
            node = min(self._walker.dice.choices(nodes, k=3), key=lambda node: len(node.moves))
            self._solve(self._tree.with_plies(node, 1), self._budget.calls(0.25))
        return bool(nodes)

    def suspect_round(self) -> bool:
        """Looks for real scores on which a loop fails, as it did on generated ones. The loop's
        window comes from the position above, and the one that it gives tells two plies down."""
        tree, walker, windows = self._tree, self._walker, self._judges.windows
        if self._judges.search.finding or not windows.has_doubts:
            return False
        if suspect := windows.next_suspect():
            above = suspect.parent or suspect
            for node, plies in ((suspect, 2), (above, 2), (above, 3)):
                deeper = tree.with_plies(node, plies)
                if not node.is_root and (tree.plies_left(deeper) or 0) <= self._deepest:
                    self._solve(deeper, self._budget.calls(0.4))
        else:
            guide = self._judges.rules.guide() if self._judges.rules else walker.any_move
            top = walker.top(walker.dice.choice(self._study.turns))
            self._see(walker.play(top, guide, self._budget.calls(0.05)))
        return True

    def table_round(self) -> bool:
        study, search, dice = self._study, self._judges.search, self._walker.dice
        if search.finding or not (self._tree.watcher.has_table and self._games):
            return False
        game = dice.choice(self._games)
        if not self._walker.has_limit:  # only near its end can a game be solved
            game = max(dice.choices(self._games, k=16), key=len)[-_ENDGAME:]
        nodes = [node for node in game if node.children and not node.is_root]
        for node in dice.sample(nodes, k=bool(nodes)):
            deep = self._tree.with_plies(node, _TO_TRANSPOSE)
            if study.words.marks or (self._tree.plies_left(deep) or 0) <= self._deepest + 1:
                search.finding = wrong_table_hit(study, deep)
        return True

    def _see(self, game: list[Node]) -> None:
        if game:
            self._games = [*self._games[-_GAMES_KEPT:], game]
            self._judges.see_game(game)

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
            size = self._solve(node, limit).size

    def _solve(self, node: Node, limit: int) -> Node:
        solved = self._tree.solve(Node(node.call, node.turn, node.parent, node.moved), limit)
        self._judges.see_tree(solved)
        return solved

    @cached_property
    def _deepest(self) -> int:
        """The most plies that the program itself was seen to search."""
        firsts = (node for game in self._study.games for node in game[:2] if not node.moved)
        return max((self._tree.plies_left(n) or 0 for n in firsts if not n.is_root), default=0)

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
