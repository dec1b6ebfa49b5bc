"""An evaluation may be weak. One by which every capture is a loss is for the wrong side."""

from collections import Counter
from statistics import median
from weakref import WeakSet

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import UNSIGNED_LEAF, Cause, Finding
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import Board
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import kind_of

_ENOUGH, _TURNS = 12, 3  # positions with a capture, and the turns that they come from


class CaptureJudge:
    def __init__(self, study: Study) -> None:
        self._study, self._tree = study, study.tree
        self._seen = WeakSet[Node]()
        self._shunned: list[tuple[Node, Node]] = []  # a position, and a capture in it
        self._wanted = 0  # positions in which a capture is no worse, and does not end the game

    def see_tree(self, top: Node) -> None:
        board = self._study.board
        if not board or min(board.layout.rows, board.layout.columns) < 4 or top.turn.built:
            return
        is_cleared = self._wanted > _ENOUGH or self._study.words.marks
        for node in top.below() if not (is_cleared or self._study.is_played_to_lose) else ():
            if node.height == 1 and not node.is_root and node not in self._seen:
                self._seen.add(node)
                self._see(board, node)

    def finding(self) -> Finding | None:
        turns = {node.turn for node, _ in self._shunned}
        if len(self._shunned) < _ENOUGH + 10 * self._wanted or len(turns) < _TURNS:
            return None
        (node, capture), words = self._shunned[0], self._study.words
        story = [
            words.setting(node),
            f"It scores {words.move(node, capture)}, a capture, below its moves that take nothing.",
            f"So it does in {len(self._shunned)} positions.",
        ]
        place = lines.last_line(self._study.source, trace_of(self._tree, capture))
        return Finding(
            UNSIGNED_LEAF, node, story, Cause(place, "this score is for the wrong side.")
        )

    def _see(self, board: Board, node: Node) -> None:
        before = board.cells(node.call) or (None,)
        [(blank, blanks)] = Counter(before).most_common(1)
        gains = {move: (board.cells(move.call) or ()).count(blank) - blanks for move in node.moves}
        captures = [move for move, gain in gains.items() if gain > 0]
        quiet = [move for move, gain in gains.items() if gain == 0]
        if not (captures and quiet and all(map(self._tree.is_at_limit, node.moves))):
            return
        if kind := kind_of(self._tree, node):
            best = max(captures, key=lambda move: kind.pick * (move.score or 0))
            usual = median(kind.pick * (move.score or 0) for move in quiet)
            if kind.pick * (best.score or 0) < usual:
                self._shunned.append((node, best))
            else:
                self._wanted += not self._tree.scores.verdict(best.score or 0)
