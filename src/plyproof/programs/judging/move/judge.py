"""Holds the move that a solved call really chooses to the scores of its moves."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from math import inf
from typing import Any, TypeAlias

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.callers import has_a_fallback
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import NO_MOVE, WORSE_MOVE, Cause, Finding, Flaw
from plyproof.programs.judging.move.blunders import Played
from plyproof.programs.judging.move.misnaming import deeper_move, ignores_scores
from plyproof.programs.judging.move.wins import slower_win
from plyproof.programs.judging.search.judge import SearchJudge
from plyproof.programs.judging.search.sides import SideJudge
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.answers import Answers, Reply, returned
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.steps import kind_of
from plyproof.spec.contracts import clamp
from plyproof.spec.game import Payoff

Warm: TypeAlias = Callable[[], object] | None  # plays the turn before, which fills the tables

_SEEDS = range(12)  # a root that errs on purpose, now and then, does so on one of them
_NOTHING = (None, -1, (), (-1, -1), (None, None), "")
_DEAF_TURNS = (4, 8, 16, 32, 64, 128)  # the move that it always names may long be a best one
_KEPT = 300


class MoveJudge:
    def __init__(self, study: Study, search: SearchJudge, sides: SideJudge) -> None:
        self._study, self._tree, self._search, self._sides = study, study.tree, search, sides
        self.finding: Finding | None = None
        self.tried = self.turns = 0  # at so many turns, its move was named and judged
        self.played: list[Played] = []
        self.may_take_a_bound = False  # as it does on generated scores, which is no fault yet
        # The widest turn, as a narrow one may have stopped at a win.
        self._sample: Answers | None = None
        self._gives_up_at: dict[Payoff, bool] = {}
        self._has_a_fallback = cache(partial(has_a_fallback, study.source))
        self._deaf: list[Node] = []  # where its answer did not follow the scores

    def judge(self, top: Node, warm: Warm = None) -> None:
        tree, answers = self._tree, Answers(self._tree, top)
        kind = None if top.is_root else kind_of(tree, top)
        # With chance, the calls that it makes may be outcomes, and not moves.
        if len(answers.moves) < 2 or (self._search.forms["average"] and not kind):
            return
        if top.is_root and self._searches_itself(top):
            return
        if not answers.learn(kind.pick if kind else None):
            self._deaf += [top] * (len(answers.moves) > 2)
            if not self.turns and len(self._deaf) in _DEAF_TURNS:
                self.finding = ignores_scores(self._study, self._deaf, self._sides.alternates())
            return
        if not self._sample or len(answers.moves) > len(self._sample.moves):
            self.may_take_a_bound, self._sample = answers.ties_with_a_bound(), answers
        if warm:
            warm()
        calls = tree.watcher.calls
        reply = answers.reply(tree.search(top, 4 * REAL_CALLS, fresh=not warm))
        if warm or tree.watcher.calls > calls + 1:  # or else it moved from a book, or at random
            self.finding = self.finding or self._judge_reply(answers, reply, warm)

    def may_give_up(self) -> bool:
        """Whether it names no move when all get the worst score that an ending is known to get."""
        answers, scores = self._sample, self._tree.scores
        if not answers or self._may_name_none(answers.top):
            return False
        ends = scores.endings | {-end for end in scores.endings if self._tree.is_negamax}
        losses = [end for end in ends if answers.pick * scores.verdict(end) < 0]
        worst = min(losses, key=lambda end: answers.pick * end, default=-answers.pick * inf)
        if worst not in self._gives_up_at:
            self._gives_up_at[worst] = self._is_nothing(answers, answers.given(lambda _: worst))
        return self._gives_up_at[worst]

    def _may_name_none(self, top: Node) -> bool:
        """A search to the end never walks into a loss, and a caller may have a move of its own."""
        study = self._study
        never_loses = study.words.marks and not study.walker.has_limit
        return bool(never_loses) or self._has_a_fallback(top.call.hook.place)

    def _searches_itself(self, top: Node) -> bool:
        """A root may first ask for its own value, and then look for the move that has it."""
        tree, (first, *others) = self._tree, top.moves
        if any(move.site == first.site for move in others):
            return False
        below = tree.expand(tree.deepened(Node(first.call, first.turn, top), 2))
        known = {tree.position(move.call) for move in below}
        return any(tree.position(move.call) in known for move in others)

    def _judge_reply(self, answers: Answers, reply: Reply, warm: Warm) -> Finding | None:
        study, top, worths = self._study, answers.top, self._worths(answers)
        best = [place for place, worth in enumerate(worths) if equal(worth, max(worths))]
        named = next(([place] for place in best if answers.is_name_of(reply, place)), [])
        with nullcontext() if named else study.budget.confirming():
            named = named or list(filter(answers.has_own_name, answers.named(reply)))
            if len(named) == 1 and len(self.played) < _KEPT:
                self.played.append(Played(top, answers.moves[named[0]], answers.pick))
            if not self._sides.root_agrees(top, answers.pick):
                return None
            if not named and self._is_nothing(answers, reply):
                return self._worse_move(answers, None, best[0], warm)
            is_worse = len(named) == 1 and named[0] not in best
            if is_worse and (found := self._worse_move(answers, named[0], best[0], warm)):
                return found
        if not named:
            return None
        self.turns += 1
        move = answers.moves[named[0]]
        slower = slower_win(study, top, move, answers.pick) if study.wants_quick_wins else None
        return slower or (deeper_move(study, answers, move) if self.turns < 20 else None)

    def _worths(self, answers: Answers) -> list[Payoff]:
        """More is better. A search that is given a window owes nothing outside it."""
        top, worths = answers.top, [answers.pick * score for score in answers.scores]
        window = self._tree.window_of(top.call.arguments)
        if top.is_root or not top.kind or not window or window[0] >= window[1]:
            return worths
        low, high = sorted(top.kind.direction * end for end in window)
        return [clamp(worth, low, high) for worth in worths]

    def _is_nothing(self, answers: Answers, reply: Reply) -> bool:
        """What it returns when it finds no move, as opposed to a move that it did not search."""
        nothing = returned(answers.given(lambda _: -answers.pick * inf))
        found = returned(answers.name(0))
        parts = zip(returned(reply), nothing, found, strict=False)
        return any(part in _NOTHING and part == empty != move for part, empty, move in parts)

    def _worse_move(
        self, answers: Answers, played: int | None, best: int, warm: Warm
    ) -> Finding | None:
        study, top, worths = self._study, answers.top, self._worths(answers)
        worst = worths.index(min(worths)) if played is None else played
        if self._tree.scores.alike(answers.scores[worst], answers.scores[best]):
            return self._gives_up(answers, best) if played is None else None
        if not self._follows(answers, best, worths[best] - worths[worst]):
            study.note("it sometimes prefers a move that scores less, which looks deliberate")
            return None
        may_know_more = warm and study.walker.has_limit and not study.words.marks
        if may_know_more or self._search.table_may_know_more(top):
            return None

        def is_best(reply: Reply) -> bool:
            return any(equal(worths[place], worths[best]) for place in answers.named(reply))

        def is_right(result: Any) -> bool:
            return is_best(answers.reply(result))

        flaw, story = self._story(answers, played, best)
        if not is_best(answers.given(answers.scores.__getitem__)):
            if not all(self._search.is_real(answers.moves[place]) for place in (best, worst)):
                return None
            return Finding(flaw, top, story, self._wrong_choice(answers, best))
        found = self._search.explain(top, is_right, flaw, story, warm)
        if found and found.flaw.part == "search":
            self._search.finding, found = self._search.finding or found, None
        return found

    def _gives_up(self, answers: Answers, best: int) -> Finding | None:
        """It names no move where all are as bad as can be."""
        study, top = self._study, answers.top
        if self._may_name_none(top):
            study.note("where every move loses, it names none")
            return None
        # A position with no moves that is no ending comes of nonsense at a menu.
        move = answers.moves[best]
        leaves = (
            n
            for n in move.below()
            if not n.children and n.score in (move.score, -(move.score or 0))
        )
        ends = (lines.last_line(study.source, trace_of(self._tree, leaf)) for leaf in leaves)
        if not any(
            lines.test_before(study.source, end) for end in ends
        ) or not self._search.is_real(move):
            return None
        story = [study.words.setting(top), "Every move loses, and it names none of them."]
        return Finding(NO_MOVE, top, story, self._wrong_choice(answers, best))

    def _follows(self, answers: Answers, best: int, gap: Payoff) -> bool:
        """Whether it always takes this move when it leads by so much. A root with a bonus, a
        safety check or a die of its own does not."""
        low, high = self._tree.scores.extremes()
        lead = answers.pick * min(gap, high - low)

        def follows_from(base: Payoff) -> bool:
            scores = [base + lead * (place == best) for place in range(len(answers.moves))]
            replies = (answers.given(scores.__getitem__, seed) for seed in _SEEDS)
            return all(answers.named(reply) == [best] for reply in replies)

        return any(map(follows_from, (0.25 * answers.pick, (low + high) / 2, low, high)))

    def _story(self, answers: Answers, played: int | None, best: int) -> tuple[Flaw, list[str]]:
        words, top, better = self._study.words, answers.top, answers.moves[best]
        if played is None:
            fact = f"{words.move(top, better)} scores {words.worth(better.score)}"
            return NO_MOVE, [words.setting(top), f"It names no move, though {fact}."]
        move, verdict = answers.moves[played], self._tree.scores.verdict
        hope, got = (answers.pick * verdict(answers.scores[place]) for place in (best, played))
        flaw = WORSE_MOVE
        if words.marks and hope > got:
            headline = "throws away a won game" if hope > 0 else "plays a losing move"
            flaw = flaw._replace(headline=headline)
        return flaw, [words.setting(top), words.worse(top, move, better)]

    def _wrong_choice(self, answers: Answers, best: int) -> Cause:
        """Why it errs even when it is told every move's exact score."""
        source, score = self._study.source, answers.scores[best]
        trace = trace_of(self._tree, answers.top, answers.scores)
        starts = [start for start in (score, 0, -1, 1) if answers.pick * (start - score) >= 0]
        for start in (-start if self._tree.is_negamax else start for start in starts):
            if place := lines.starting_score(source, trace, start):
                effect = "so a move that scores no better is never chosen"
                return Cause(place, f"the best score starts at {score_text(start)}, {effect}.")
        place = lines.choice_after(source, trace, answers.top.loop)
        return Cause(place, "this does not choose a move with the best score.")
