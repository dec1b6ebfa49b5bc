"""A program's own board, moves and scores, in a form that its author will know."""

from collections.abc import Callable, Hashable
from math import isinf

from plyproof.core.text import count, number, printable
from plyproof.programs.learning.boards import Board, differences
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.snapshots import Fields
from plyproof.spec.game import Payoff

_WIDEST_MARK = 6
_VALUES_SHOWN = 6


class Words:
    """`marks` are the two players' stones, if the game is one of stones."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.board: Board | None = None
        self.marks: tuple[Hashable, ...] = ()
        self.gravity = False
        self.side_to_move: Callable[[Node], str] = lambda _: ""

    def draw(self, node: Node) -> list[str]:
        squares = self.board and self.board.squares(node.call)
        if not self.board or not squares or (not self.marks and self.board.layout.rows == 1):
            return self._variables(node)
        layout, symbols = self.board.layout, list(map(self.symbol, squares))
        if (width := max(map(len, symbols))) > _WIDEST_MARK:
            letters = dict(
                zip(sorted({s for s in symbols if len(s) > 1}), "ABCDEFGHIJKLMNOP", strict=False)
            )
            key = [f"{letter} = {symbol}" for symbol, letter in letters.items()]
            symbols, width = [letters.get(symbol, symbol[0]) for symbol in symbols], 1
        else:
            key = []
        starts = range(0, len(symbols), layout.columns)
        rows = [" ".join(s.rjust(width) for s in symbols[i : i + layout.columns]) for i in starts]
        if len(rows) == 1:
            return [*rows, *key]
        top = " ".join(layout.name(column)[0].rjust(width) for column in range(layout.columns))
        return [f"   {top}", *(f"{n:>2} {row}" for n, row in enumerate(rows, 1)), *key]

    def symbol(self, cell: Hashable) -> str:
        if cell not in self.marks and (self.marks or cell is None or str(cell).strip() == ""):
            return "."
        return printable(number(cell) if isinstance(cell, float) else shown(cell), 30)

    def square(self, square: int) -> str:
        name = self.board.layout.name(square) if self.board else str(square)
        return f"column {name[0]}" if self.gravity else name

    def worth(self, score: Payoff | None) -> str:
        """Of a move, as the position that makes it sees it."""
        return score_text(-score if score and self.tree.is_negamax else score)

    def worse(self, top: Node, played: Node, better: Node) -> str:
        one, other = (
            f"{self.move(top, m)}, which scores {self.worth(m.score)}" for m in (played, better)
        )
        return f"It plays {one} in its own search, and not {other}."

    def move(self, parent: Node, child: Node) -> str:
        """By the square that it takes, or else by what it changes."""
        board = self.board
        before, after = (board and board.squares(node.call) for node in (parent, child))
        if board and after and not before and self.marks:  # a root that does not show its board
            others = (board.squares(move.call) for move in parent.moves)
            before = next((other for other in others if other and other != after), None)
        if board and before and after and (changed := differences(before, after)):
            placed = [square for square in changed if before[square] not in self.marks]
            if self.marks and len(placed) == 1:
                return self.square(placed[0])
            if board.layout.rows > 1 and len(changed) <= 3:
                return "the move that changes " + ", ".join(map(board.layout.name, changed))
            if len(after) <= 16:
                return "the move that leaves " + " ".join(map(self.symbol, after))
        moves = [self.tree.position(move.call) for move in parent.children or ()]
        position = self.tree.position(child.call)
        return (
            f"its move number {moves.index(position) + 1}" if position in moves else "another move"
        )

    def setting(self, node: Node) -> str:
        """Which call this is."""
        side, name = self.side_to_move(node), node.call.hook.place.name
        start = (
            f"{side if side.isalpha() else f'Player {side}'} is to move, and {name}"
            if side
            else name
        )
        if self.tree.depth is None or not node.height:
            return f"{start} is called."
        return f"{start} searches {count(node.height, 'ply')}."

    def _variables(self, node: Node) -> list[str]:
        tree, call = self.tree, node.call
        values = {slot: v for slot, v in call.snapshot.values.items() if slot not in tree.bounds}
        if tree.depth and (tree.depth.name,) in values:
            values[tree.depth.name,] = tree.depth_of(call)
        slots = [slot for slot in values if slot[0] in call.arguments] or list(values)
        rows = (f"{'.'.join(slot)} = {shown(values[slot])}" for slot in slots[:_VALUES_SHOWN])
        return [printable(row, 60) for row in rows]


def shown(value: Hashable) -> str:
    if isinstance(value, Fields):
        return "{" + ", ".join(f"{k}: {shown(v)}" for k, v in value if k != "") + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(shown, value)) + ")"
    return str(value)


def score_text(score: Payoff | None) -> str:
    if score is None:
        return "no score"
    if isinstance(score, float) and isinf(score):
        return "infinity" if score > 0 else "-infinity"
    return number(round(score, 6))
