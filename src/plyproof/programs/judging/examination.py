"""Spends a counted budget on one search: small trees, its rules, its move, and larger trees."""

from collections.abc import Callable
from functools import partial

from plyproof.core.parts import Part
from plyproof.core.progress import Progress
from plyproof.programs.judging.judges import Judges
from plyproof.programs.judging.move.rounds import MoveRounds
from plyproof.programs.judging.study import Study
from plyproof.programs.judging.trees import TreeRounds
from plyproof.programs.learning.nodes import Crash
from plyproof.programs.watching.watcher import TooLarge

_IDLE = 25  # rounds that meet nothing new
_FEW_ENDINGS, _FEW_CALLS, _FEW_TURNS, _FEW_TRIED = 60, 40, 2, 12
_FURTHER = 2  # as a share of the budget


def examine(study: Study, until: Part | None, progress: Progress) -> Judges:
    """With `until`, it stops at a fault in that part."""
    judges, budget, walker = Judges(study), study.budget, study.walker
    if judges.broken:
        return judges
    search, move, trees = judges.search, judges.move, TreeRounds(study, judges)
    moves = MoveRounds(study, move, search, judges.see_tree)
    repeat = partial(_repeat, study, judges, until, progress)
    for share, one_round in (
        (0.12, partial(trees.search_round, 80)),
        (0.25, trees.rules_round),
        (0.8, lambda: judges.endings < _FEW_ENDINGS and trees.rules_round(0.2)),
        (2 if study.wants_quick_wins else 0.25, moves.next),
        (0.6, lambda: not walker.has_limit and move.tried < _FEW_TRIED and moves.next()),
        (0.05, judges.windows.try_one),
        (0.2, trees.table_round),
        (0.12, partial(trees.search_round, 600)),
        (0.26, partial(trees.search_round, 2_500)),
    ):
        repeat(one_round, share / 2 if judges.findings() else share)
    # Most programs need no more. These are for doubts, and for the slow that have shown little.
    end = budget.spent() + _FURTHER
    for share, one_round in (
        (1.5, trees.suspect_round),
        (2, lambda: move.may_take_a_bound and moves.deep(at_a_tie=True)),
        (0.6, lambda: not search.is_mostly_best and trees.search_round(150)),
        (0.3, lambda: walker.has_limit and move.turns < _FEW_TURNS and moves.deep()),
        (0.6, moves.lost),
    ):
        if search.is_understood and not judges.findings():
            repeat(one_round, min(share, end - budget.spent()))
    if search.is_understood and not judges.findings():
        has_more = repeat(lambda: search.searches < _FEW_CALLS and trees.small_round(), 0.3)
        search.is_thin = has_more and search.searches < _FEW_CALLS
    return judges


def _repeat(
    study: Study, judges: Judges, until: Part | None, progress: Progress,
    one_round: Callable[[], bool], share: float,
) -> bool:  # fmt: skip
    """Whether it was the work or the time that ran out, and not the rounds."""
    tree, budget, crashes = study.tree, study.budget, study.walker.crashes

    def coverage() -> object:
        return len(tree.solved), judges.move.tried, judges.endings, judges.windows.trials.total()

    end, idle = budget.allow(share), 0
    while idle < _IDLE and budget.spent() < end:
        if budget.is_overdue() or _has_found(judges, until):
            break
        known = coverage()
        try:
            if not one_round():
                break
        except Crash as crash:
            crashes.append(crash)
        except TooLarge:
            pass
        while crashes:
            judges.search.crashes.see(crashes.pop())
        idle = idle + 1 if known == coverage() else 0
        budget.forget_if_full()
        progress(f"judged {tree.positions:,} positions of its own game")
    is_spent = budget.spent() >= end or budget.ran_out_of_time
    judges.weigh_rules()
    return is_spent


def _has_found(judges: Judges, part: Part | None) -> bool:
    """An exception counts only once it is known whether anything else works."""
    flaws = (finding.flaw for finding in judges.findings())
    is_settled = bool(judges.search.searches)
    return any(flaw.part == part and (flaw.kind != "exception" or is_settled) for flaw in flaws)
