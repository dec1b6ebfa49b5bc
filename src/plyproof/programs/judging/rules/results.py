"""Holds the endings of a game of k in a row to who has really won."""

import ast
import re
from collections import Counter
from contextlib import suppress
from math import isfinite

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.source import holds
from plyproof.programs.explaining.traces import Trace, trace_of
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import (
    DRAW_AS_WIN,
    EARLY_END,
    FALSE_WIN,
    LOSS_AS_WIN,
    MISSED_WIN,
    WIN_AS_DRAW,
    WRONG_SIGN,
    Cause,
    Finding,
)
from plyproof.programs.judging.rules.endings import Ending, Endings
from plyproof.programs.judging.rules.known import outcome
from plyproof.programs.judging.rules.stones import STANDARD, Stones
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.spec import minimax
from plyproof.spec.game import Payoff

_SOLVED = 1_500  # positions below a win at which it plays on
_TO_LOSE = ", played to lose"
_OF_A_WIN = re.compile("win(?!dow)|won|victor", re.IGNORECASE)


class ResultJudge:
    def __init__(self, study: Study, stones: Stones, endings: Endings) -> None:
        self._study, self._stones, self._endings = study, stones, endings
        self._geometry = endings.geometry
        self._judged: set[Node] = set()
        self.variant = ""  # a house rule that explains what would be faults

    def finding(self) -> Finding | None:
        if self._counts_lines():
            self.variant = ", played on until the board is full"
            return None
        level = self._endings.level()
        found = self._misses_the_edge() or self._plays_on(level) or self._stops_early(level)
        return found or self._wrong_draw() or self._wrong_win(level)

    def _misses_the_edge(self) -> Finding | None:
        """It stops at each line in the middle, and plays on at some that touch the edge. No house
        rule does that, unless they are shut in at both ends."""
        endings, geometry = self._endings, self._geometry
        if not all(geometry.touches_edge(line) for end in endings.missed for line in end.lines):
            return None
        stopped = {(win.mover, win.lines[0]) for win in endings.wins if win.is_plain}
        inner = [mover for mover, line in stopped if not geometry.touches_edge(line)]
        missed = {
            end.lines[0]: end
            for end in endings.missed
            if end.mover in inner
            and not end.node.turn.guessed
            and not geometry.is_shut_in(end.cells, end.lines[0])
        }
        if len(inner) < 2 or len(missed) < 2 or missed.keys() & {line for _, line in stopped}:
            return None
        ending = next(iter(missed.values()))
        story = [
            self._has_won(ending),
            "The search plays on, though it stops at such a line elsewhere.",
        ]
        return Finding(MISSED_WIN, ending.node, story, self._why_missed(ending))

    def _plays_on(self, level: Payoff) -> Finding | None:
        """That is harmless if the search still finds the win a little later."""
        endings, direction, tree = self._endings, self._geometry.direction, self._study.tree
        stopped = {direction(win.lines[0]) for win in endings.wins if win.is_plain}
        missed = {direction(line) for ending in endings.missed for line in ending.lines}
        if stopped == {"row", "column"} and len(missed) == 2 and not missed & stopped:
            self.variant = ", where diagonals do not count"
            return None
        has_limit = self._study.walker.has_limit
        least = min((gain for win in endings.wins if (gain := win.gain(level)) > 0), default=0)
        due = min(least / 2, 1e300) if endings.are_steady() and has_limit else 0
        latest = sorted(endings.missed, key=lambda ending: ending.cells.count(0))
        for ending in self._unjudged(latest, 12 if has_limit else 200):
            is_deep = (tree.plies_left(ending.node) or 0) > 2
            with suppress(*STOPS):
                node = tree.with_plies(ending.node, 2) if is_deep else ending.node
                score = tree.scores.read(tree.search(node, 10 * _SOLVED))
                if has_limit and score is not None and ending.pick * (score - level) > due:
                    continue
                node = tree.solve(node, _SOLVED)
                scores = (s for s in (score, node.score) if s is not None)
                gain = max((ending.pick * (s - level) for s in scores), default=due + 1)
                # A bonus for depth can pass for the win, though every game ends level.
                ends_level = not (stopped or has_limit) and all(
                    leaf.score == level for leaf in node.below() if not leaf.children
                )
                if gain <= due or ends_level:
                    fact = f"The search plays on, and scores it {score_text(score)}."
                    story = [self._has_won(ending), fact]
                    return Finding(MISSED_WIN, node, story, self._why_missed(ending))
        return None

    def _counts_lines(self) -> bool:
        """It never stops at a line, nor asks about one, and a full board is not just a draw."""
        endings, source = self._endings, self._study.source
        stops = (*endings.wins, *endings.draws)
        if not endings.missed or not all(all(stop.cells) for stop in stops):
            return False
        if endings.ignore_lines():
            return False
        calls = self._trace(endings.missed[0]).all()
        return not any(_OF_A_WIN.search(source.line(at.place)) for c in calls for at in c.lines)

    def _why_missed(self, ending: Ending) -> Cause:
        source, direction = self._study.source, self._geometry.direction
        plain = [win for win in self._endings.wins if win.is_plain]
        own = [win for win in plain if win.side == ending.side]
        if not own:
            return self._idle_test(ending, plain)
        way = direction(ending.lines[0])
        same = [win for win in own if direction(win.lines[0]) == way]
        mirrored = [win for win in own if direction(win.lines[0]).split()[-1] == way.split()[-1]]
        seen = self._trace((same or mirrored or own)[0])
        place = lines.table_behind(source, seen) or lines.why_it_ended(source, seen)
        if same:
            return Cause(lines.loop_around(source, place), f"the test for a win misses this {way}.")
        return Cause(place, f"the test for a win has no {way}s.")

    def _idle_test(self, ending: Ending, wins: list[Ending]) -> Cause:
        """Of the tests that could end the search, one that no ending was seen to pass."""
        seen = (self._trace(other) for other in (*wins[:8], *self._endings.draws[:2]))
        ran = {line.place for trace in seen for call in trace.all() for line in call.lines}
        calls = self._trace(ending).all()
        exits = [exit for call in calls for exit in lines.early_exits(self._study.source, call)]
        idle = [
            place
            for place, test in exits
            if holds(test.test, ast.Call) and Place(place.file, test.body[0].lineno) not in ran
        ]
        [place, *_] = idle or [place for place, _ in exits] or [ending.node.site]
        whose = f"by {self._stones.symbol(ending.mover)}" if wins else "in the searched position"
        return Cause(place, f"this test does not see a win {whose}.")

    def _stops_early(self, level: Payoff) -> Finding | None:
        """That is harmless if it gives the result that best play would bring."""
        game, symbol = self._geometry.game, self._stones.symbol
        draws = [
            end for end in self._endings.early if end.score == level and self._endings.fits(level)
        ]
        for ending in self._unjudged([*self._claimed_wins(level), *draws], 60):
            empty = ending.cells.count(0)
            plies = empty if empty <= 9 else 3 if game.gravity else 2
            truth = outcome(game, (ending.cells, -ending.mover), plies)
            claimed = ending.mover * minimax.outcome(ending.gain(level))
            may_see_further = claimed and not truth and plies < empty
            if truth == claimed or (may_see_further and self._has_a_threat(ending, claimed)):
                continue
            said = f"a win for {symbol(claimed)}" if claimed else "a draw"
            fact = f"{symbol(truth)} can still force a win" if truth else "nobody has won"
            story = [f"The search ends the game here, as {said}.", f"But {fact}."]
            flaw = FALSE_WIN if claimed else EARLY_END
            return Finding(flaw, ending.node, story, self._why_early(ending, bool(claimed)))
        return None

    def _claimed_wins(self, level: Payoff) -> list[Ending]:
        """Positions with no line that get a win's score, and that no house rule explains."""
        endings, geometry = self._endings, self._geometry
        wins = {
            gain for win in endings.wins if (gain := win.gain(level)) > 0 and endings.are_steady()
        }
        claims = [
            ending
            for ending in endings.early
            if any(0.95 * win <= abs(ending.score - level) <= 1.05 * win for win in wins)
        ]
        wrapped = [ending for ending in claims if geometry.wraps(ending.cells, ending.square)]
        if claims and len(wrapped) == len(claims) and not endings.plays_on_round_the_edge:
            self.variant = ", with lines that wrap round the edge"
        elif claims and all(geometry.has_block(ending.cells, ending.mover) for ending in claims):
            self.variant = ", where a block of four wins too"
        else:
            return claims if (geometry.game.rows, geometry.game.columns) in STANDARD else wrapped
        return []

    def _has_a_threat(self, ending: Ending, winner: int) -> bool:
        game, cells = self._geometry.game, ending.cells
        nearly = any(sum(cells[s] for s in line) == winner * (game.k - 1) for line in game.lines)
        return nearly and not self._geometry.wraps(cells, ending.square)

    def _why_early(self, ending: Ending, is_won: bool) -> Cause:
        source, trace = self._study.source, self._trace(ending)
        place = lines.why_it_ended(source, trace)
        if not is_won:
            return Cause(place, "this calls the game over while it can still be won.")
        place = lines.table_behind(source, trace) or place
        if len(ending.cells) > 9 and self._geometry.wraps(ending.cells, ending.square):
            return Cause(place, "this counts a line that wraps round the edge of the board.")
        return Cause(place, "this counts stones that are not in one line.")

    def _wrong_draw(self) -> Finding | None:
        endings, source = self._endings, self._study.source
        is_fixed = self._study.walker.depth_is_fixed()
        real = (
            d for d in endings.draws if (is_fixed or not d.node.moved) and not d.node.turn.guessed
        )
        draws = {draw.score: draw for draw in real}
        for score, draw in draws.items():
            is_a_constant = len(draws) <= 3 and endings.are_steady()
            if isfinite(score) and not (
                is_a_constant and endings.fits(score) < endings.fits(0) - 0.2
            ):
                continue
            fact = f"The search scores it {score_text(score)}, as it would a win for one side."
            story, trace = ["The board is full, and nobody has won.", fact], self._trace(draw)
            if lines.starting_score(source, trace, score):
                words = "a full board is not taken as the end, so its starting score is returned."
                cause = Cause(lines.why_it_ended(source, trace), words)
                return Finding(DRAW_AS_WIN, draw.node, story, cause)
            cause = Cause(lines.where_it_scored(source, trace, score), "a draw gets a win's score.")
            return Finding(DRAW_AS_WIN.within("rules"), draw.node, story, cause)
        return None

    def _wrong_win(self, level: Payoff) -> Finding | None:
        source, wrong = self._study.source, self._misjudged_wins(level)
        if not wrong:
            return None
        win = min(wrong, key=lambda win: win.cells.count(0))
        place = lines.where_it_scored(source, self._trace(win), win.score)
        winner = win.mover if win.gain(level) > 0 else -win.mover
        flaw = LOSS_AS_WIN if winner == win.mover else WRONG_SIGN
        like = f"a win for {self._stones.symbol(winner)}"
        cause = Cause(place, "this score is for the wrong side.")
        if win.gain(level) == 0:
            flaw, like = WIN_AS_DRAW, "a draw"
            cause = Cause(place, "this win gets the score of a draw.")
            if all(all(other.cells) for other in wrong):
                inner = lines.why_it_ended(source, self._trace(win))
                is_a_test = isinstance(source.statement(inner), ast.If)
                place = inner if is_a_test else lines.test_before(source, place) or place
                cause = Cause(place, "the board is found full before the win is looked for.")
        for missed in self._endings.missed:
            if (missed.mover, missed.lines) == (win.mover, win.lines):
                cause = self._why_missed(missed)
                break
        fact = f"The search scores it {score_text(win.score)}, as it would {like}."
        return Finding(flaw, win.node, [self._has_won(win), fact], cause)

    def _misjudged_wins(self, level: Payoff) -> list[Ending]:
        wins = self._endings.wins
        wrong = [win for win in wins if win.gain(level) <= 0 and not win.node.turn.guessed]
        # A search may only ask whether one side can win, or use a scale on which 0 is a loss.
        is_a_scale = not self._endings.draws and not any(win.score for win in wins)
        if is_a_scale or any(isinstance(win.node.result, bool) for win in wins):
            return []
        if wrong and self._study.is_played_to_lose and all(win.gain(level) < 0 for win in wrong):
            # A menu may choose the game, but within one turn a line loses for both or for neither.
            turns = {win.node.turn for win in wrong}
            odd = [win for win in wins if win.gain(level) > 0 and win.node.turn in turns]
            self.variant = _TO_LOSE
            return odd if self._endings.are_steady() and len(odd) > len(wrong) / 4 else []
        # Of calls that were put together for both sides, the one that is right is the one meant.
        built = {turn for turn in self._study.turns if turn.built}
        if len({turn.run < 0 for turn in built}) > 1 and built - {win.node.turn for win in wrong}:
            return []
        if self._endings.are_steady():
            return wrong
        # Where the evaluation scores wins too, an odd wrong sign is only a weak evaluation.
        sides, bad = (Counter(win.side for win in some) for some in (wins, wrong))
        return [win for win in wrong if bad[win.side] >= max(10, 0.7 * sides[win.side])]

    def _unjudged(self, endings: list[Ending], most: int) -> list[Ending]:
        new = [e for e in endings if e.node not in self._judged and not e.node.turn.guessed][:most]
        self._judged.update(ending.node for ending in new)
        return new

    def _has_won(self, ending: Ending) -> str:
        squares = " ".join(map(self._stones.board.layout.name, ending.lines[0]))
        result = "lost" if self.variant == _TO_LOSE else "won"
        return f"{self._stones.symbol(ending.mover)} has {result}, with {squares}."

    def _trace(self, ending: Ending) -> Trace:
        return trace_of(self._study.tree, ending.node)
