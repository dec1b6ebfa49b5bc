"""Recognises a game in which two players put stones on squares, by its moves alone."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import combinations, repeat
from weakref import WeakKeyDictionary

from plyproof.games.grid import Cells
from plyproof.games.lines import Lines
from plyproof.games.othello import Othello
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import Board, BoardLayout, changes, differences, some_moves
from plyproof.programs.learning.nodes import Node, Turn
from plyproof.spec.game import MAX, MIN

STANDARD = {(3, 3), (6, 7), (8, 8), (15, 15), (19, 19)}
_ANY_LENGTH = 99  # of a line, until the endings show it


class Stones:
    """The first of `marks` is called Max, whichever side the program's scores are for."""

    def __init__(
        self, study: Study, board: Board, marks: tuple[Hashable, Hashable], blanks: set[Hashable]
    ) -> None:
        self._study, self.board, self.marks, self._blanks = study, board, marks, blanks
        self._owners = {marks[0]: MAX, marks[1]: MIN}
        self._cells = WeakKeyDictionary[Node, Cells]()
        self.game: Lines | Othello = Lines(1, 1, 1)

    def use(self, layout: BoardLayout) -> None:
        self.board.layout = layout
        self._cells.clear()

    def cells(self, node: Node) -> Cells:
        """None at all for a root that does not show its board."""
        if node not in self._cells:
            squares = self.board.squares(node.call) or ()
            self._cells[node] = tuple(map(self._owners.get, squares, repeat(0)))
        return self._cells[node]

    def count_at(self, turn: Turn) -> int:
        return sum(map(abs, self.cells(self._study.walker.top(turn))))

    def symbol(self, player: int) -> str:
        return self._study.words.symbol(self.marks[player == MIN]) if player else ""

    def edges(self, nodes: list[Node]) -> Iterator[tuple[Cells, Cells]]:
        """Some of the moves that change the board."""
        for node in (node for node in nodes if not node.is_root and self.cells(node)):
            before, afters = self.cells(node), map(self.cells, some_moves(node))
            yield from ((before, after) for after in afters if after and after != before)

    def mover(self, node: Node) -> int:
        """Whose stones its moves add: 0 for a pass, a leaf or a root."""
        for before, after in self.edges([node]):
            return next((after[s] for s in differences(before, after) if not before[s]), 0)
        return 0

    def side_to_move(self, node: Node) -> int:
        return self.mover(node) or (self.last_mover(node.moves[0], node.moves) if node.moves else 0)

    def last_mover(self, node: Node, siblings: list[Node]) -> int:
        """Who moved to this position, given others that the same turn could have led to."""
        cells = self.cells(node)
        for other in map(self.cells, siblings):
            ours = [cells[square] for square in differences(cells, other) if not other[square]]
            theirs = [other[square] for square in differences(cells, other) if not cells[square]]
            if len(ours) == 1 and ours == theirs:
                return ours[0]
        return 0

    def plays_again(self, node: Node, last_mover: int) -> bool:
        """Whether the side that has just moved moves again, though the other could."""
        if not last_mover or self.mover(node) != last_mover:
            return False
        game = self.game
        return isinstance(game, Lines) or bool(game.open_squares(self.cells(node), -last_mover))

    def moves_twice(self, parent: Node, node: Node) -> bool:
        return self.cells(parent) != self.cells(node) and self.plays_again(node, self.mover(parent))

    def could_arise(self, node: Node) -> bool:
        """A game loop may accept any mark or a square that is taken, or go on after the end."""
        cells, game, known = self.cells(node), self.game, {*self.marks, *self._blanks}
        strange = set(self.board.squares(node.call) or ()) - known
        is_numbered = len(self._blanks) > 2
        if not all(is_numbered and str(cell).isdigit() for cell in strange):
            return False
        if not cells or isinstance(game, Othello):
            return True
        floats = any(a and not b for a, b in zip(cells, cells[game.columns :], strict=False))
        return abs(sum(cells)) <= 1 and not (game.gravity and floats) and not game.winner(cells)


def recognise_stones(study: Study) -> Stones | None:
    board, families = study.board, study.families()
    if not board or len(board.layout.order) < 9:
        return None
    pairs = list(changes(board, families))
    new, old = Counter(after for _, after in pairs), {before for before, _ in pairs}
    standing = Counter(cell for node in families[:50] for cell in board.cells(node.call) or ())
    for cell, times in standing.most_common(1):
        if times > 0.8 * standing.total():
            del new[cell]  # a blank, which is left where a stone was overwritten
    if new.total() < 8:
        return None
    common, given = [mark for mark, _ in new.most_common(4)], board.layout
    # If only one side is ever seen to move, the other's stones must be among those that stand.
    standing_marks = [mark for mark, _ in standing.most_common(3)[::-1] if mark != common[0]]
    for marks in list(combinations(common, 2)) or [(common[0], mark) for mark in standing_marks]:
        stones = Stones(study, board, marks, old - set(marks))
        stones.use(_without_border(stones, families))
        # Hints of legal moves may change more of an Othello board than its discs do.
        are_most = sum(new[mark] for mark in marks) >= max(
            0.6 * new.total(), sum(new[m] for m in common[:2])
        )
        if _fits_othello(stones, families) or (are_most and _fits_lines(stones, families)):
            return stones
        stones.use(given)
    return None


def is_othello_move(game: Othello, before: Cells, after: Cells) -> bool:
    changed = differences(before, after)
    placed = [square for square in changed if not before[square]]
    if len(placed) != 1 or len({after[square] for square in changed}) > 1:
        return False
    flips = game.flips(before, placed[0], after[placed[0]])
    return bool(flips) and sorted([*placed, *flips]) == changed


def _without_border(stones: Stones, families: list[Node]) -> BoardLayout:
    """Some boards have a rim, or a row and a column 0, on which nothing is ever played."""
    layout = stones.board.layout
    used = {s for _, after in stones.edges(families) for s, owner in enumerate(after) if owner}
    for inner in (slice(1, -1), slice(1, None), slice(None, -1)):
        rows, columns = range(layout.rows)[inner], range(layout.columns)[inner]
        kept = {row * layout.columns + column for row in rows for column in columns}
        fits = len(used) > 0.9 * len(kept) or len(rows) == len(columns) == 8
        if kept >= used and fits and (layout.rows, layout.columns) not in STANDARD:
            return layout.part(rows, columns)
    return layout


def _fits_othello(stones: Stones, families: list[Node]) -> bool:
    """One direction that is missed spoils fewer moves than any other game's rules would."""
    layout, edges = stones.board.layout, list(stones.edges(families))
    if min(layout.rows, layout.columns) < 3 or not edges:
        return False
    stones.game = game = Othello(layout.rows, layout.columns)
    return sum(is_othello_move(game, *edge) for edge in edges) >= 0.72 * len(edges)


def _fits_lines(stones: Stones, families: list[Node]) -> bool:
    # Past a move that overwrites a stone, the boards say nothing of the game.
    families = [_without_overwriting(stones, node) for node in families]
    gains = [{sum(b) - sum(a) for a, b in stones.edges([node])} for node in families]
    edges = list(stones.edges(families))
    placed = sum(len(differences(a, b)) == 1 and a.count(0) > b.count(0) for a, b in edges)
    if not edges or placed < 0.9 * len(edges) or any(gain >= {MAX, MIN} for gain in gains):
        return False
    given, widest = stones.board.layout, max(len(node.moves) for node in families)
    for layout in given.readings() if len(given.order) > 9 else ():
        stones.use(layout)
        stones.game = game = Lines(layout.rows, layout.columns, _ANY_LENGTH, gravity=True)
        fall = sum(differences(a, b)[0] in game.open_squares(a) for a, b in stones.edges(families))
        if fall >= 0.9 * len(edges) and 1 < widest <= layout.columns:
            return True
    stones.use(given)
    stones.game = Lines(given.rows, given.columns, _ANY_LENGTH)
    return min(given.rows, given.columns) >= 3


def _without_overwriting(stones: Stones, node: Node) -> Node:
    before = stones.cells(node)
    for place, after in enumerate(map(stones.cells, node.moves) if before else ()):
        changed = differences(before, after)
        if after and len(changed) < 2 and all(before[s] and after[s] for s in changed):
            return replace(node, children=node.moves[: min(place, 1)])
    return node
