"""Othello: which discs turn, a player with no move passes, and most discs win."""

from contextlib import suppress

from plyproof.games.grid import Cells
from plyproof.games.othello import Othello
from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import (
    PASS_AS_END,
    WRONG_DISCS,
    WRONG_SIGN,
    Cause,
    Finding,
)
from plyproof.programs.judging.rules.known import KnownRules, outcome
from plyproof.programs.judging.rules.stones import Stones, is_othello_move
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import differences
from plyproof.programs.learning.nodes import STOPS, Node, Turn
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.walks import Choice
from plyproof.spec import minimax

_SOLVABLE = 7  # empty squares


class OthelloRules(KnownRules):
    def __init__(self, study: Study, stones: Stones, game: Othello) -> None:
        super().__init__(study)
        self._stones, self._game = stones, game
        self._found: Finding | None = None
        # Games won by a wide margin, by the last mover, and whether they count for the loser.
        self._routs: dict[int, list[tuple[Node, bool]]] = {1: [], -1: []}

    @property
    def name(self) -> str:
        return f"Othello, {self._game.rows} x {self._game.columns}"

    def where_to_start(self, turns: list[Turn]) -> Turn:
        return max(self.study.walker.dice.choices(turns, k=3), key=self._stones.count_at)

    def guide(self) -> Choice:
        """Towards the end, each side leaves the other few moves, which brings on passes."""
        stones, game, walker = self._stones, self._game, self.study.walker

        def choose(node: Node, moves: list[Node]) -> Node:
            cells, mover = stones.cells(node), stones.mover(node)
            if not mover or cells.count(0) > 2 * _SOLVABLE or walker.dice.random() < 0.3:
                return walker.any_move(node, moves)
            return min(
                moves, key=lambda m: len(game.open_squares(stones.cells(m) or cells, -mover))
            )

        return choose

    def see_moves(self, node: Node) -> None:
        stones, tree = self._stones, self.tree
        before, mover = stones.cells(node), stones.mover(node)
        for move in node.moves if mover else ():
            after = stones.cells(move)
            if self._found or not after or after == before:
                continue
            if not is_othello_move(self._game, before, after):
                self._found = self._wrong_discs(node, move)
            elif after.count(0) <= _SOLVABLE and not self._game.open_squares(after, -mover):
                with suppress(*STOPS):
                    for sibling in node.moves if tree.plies_left(move) is None else ():
                        tree.expand(sibling)
                    leaf = tree.deepened(move, 2 * tree.is_at_limit(move))
                    if not tree.expand(leaf) and self.has_depth_left(leaf, node.moves):
                        self._see_leaf(node, leaf, after, mover)

    def finding(self) -> Finding | None:
        """An ending may be scored like any other position, so only a steady wrong sign counts."""
        for routs in (
            self._routs.values() if not (self._found or self.study.is_played_to_lose) else ()
        ):
            wrong = [leaf for leaf, is_wrong in routs if is_wrong and not leaf.turn.guessed]
            if len(wrong) >= max(8, 0.85 * len(routs)):
                leaf, score = wrong[0], wrong[0].score or 0
                winner = self._stones.symbol(self._game.winner(self._stones.cells(leaf)))
                story = [
                    f"The game is over, and {winner} has won.",
                    f"The search scores it {score_text(score)}, which counts for the loser.",
                ]
                place = lines.where_it_scored(self.study.source, trace_of(self.tree, leaf), score)
                return Finding(WRONG_SIGN, leaf, story, Cause(place, "this is for the wrong side."))
        return self._found

    def _see_leaf(self, parent: Node, leaf: Node, cells: Cells, mover: int) -> None:
        if leaf.score is None or not (kind := kind_of(self.tree, parent)):
            return
        truth = mover * outcome(self._game, (cells, -mover), 2 * _SOLVABLE)
        scored = minimax.outcome(kind.pick * leaf.score)
        if not self._game.open_squares(cells, mover):
            self.endings += 1
            if abs(sum(cells)) * 8 >= len(cells):
                self._routs[mover].append((leaf, scored == -truth))
        elif scored != truth:
            ours, theirs = self._stones.symbol(mover), self._stones.symbol(-mover)
            result = {1: f"{ours} wins", 0: "it is a draw", -1: f"{theirs} wins"}
            story = [
                f"{theirs} has no move and must pass, but {ours} can still play.",
                f"The search stops with {score_text(leaf.score)}, as if {result[scored]}.",
                f"Played on, {result[truth]}.",
            ]
            cause = self._why_no_pass(parent, leaf)
            part = "search" if cause.place.is_in(leaf.call.hook.place) else "rules"
            self._found = Finding(PASS_AS_END.within(part), leaf, story, cause)  # type: ignore[arg-type]

    def _why_no_pass(self, parent: Node, leaf: Node) -> Cause:
        source, trace = self.study.source, trace_of(self.tree, leaf)
        if start := lines.starting_score(source, trace, leaf.score or 0):
            return Cause(start, "with no move to try, this starting score is what it returns.")
        place = lines.why_it_ended(source, trace)
        words = "a player with no move ends the search here, though the game goes on after a pass."
        before, after = parent.call.snapshot.values, leaf.call.snapshot.values.items()
        flags = (
            s[-1] for s, v in after if s[1:] and isinstance(v, int | str) and v != before.get(s)
        )
        calls = (call for call in trace_of(self.tree, parent).all() if call.function != "__init__")
        sets = lines.assignments(source, [line for call in calls for line in call.lines], *flags)
        if sets and not place.is_in(leaf.call.hook.place) and (f := source.function(sets[0].place)):
            words += f" The turn goes to that player in {f.name}, at line {sets[0].place.line}."
        return Cause(place, words)

    def _wrong_discs(self, node: Node, move: Node) -> Finding:
        stones, name = self._stones, self._stones.board.layout.name
        before, after = stones.cells(node), stones.cells(move)
        changed = differences(before, after)
        square = next((square for square in changed if not before[square]), changed[0])
        due = sorted(self._game.flips(before, square, after[square]))
        turned = ", ".join(name(other) for other in changed if other != square) or "nothing"
        story = [
            f"{stones.symbol(after[square])} plays {name(square)}, and turns {turned}.",
            f"That move turns {', '.join(map(name, due))}." if due else "That is no legal move.",
        ]
        place = lines.where_it_walks(self.study.source, trace_of(self.tree, node)) or node.loop
        cause = Cause(place, "the discs that a move turns are not the ones that it brackets.")
        return Finding(WRONG_DISCS, node, story, cause)
