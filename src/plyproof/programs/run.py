"""Judges one search of a program. This runs in the program's own process, on its copy."""

import gc
import sys
from typing import Any

import msgspec

from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.programs.driving.clock import CLOCK
from plyproof.programs.driving.driver import Driver
from plyproof.programs.erasing.watched import observe
from plyproof.programs.explaining.callers import plays_a_game
from plyproof.programs.explaining.drawing import Words
from plyproof.programs.explaining.source import Source
from plyproof.programs.finding import Program
from plyproof.programs.judging.examination import examine
from plyproof.programs.judging.findings import Finding
from plyproof.programs.judging.move.blunders import as_a_blunder
from plyproof.programs.judging.move.callers import crash_after_search
from plyproof.programs.judging.search.crashes import Crashes
from plyproof.programs.judging.study import Study
from plyproof.programs.judging.verdicts import verdicts
from plyproof.programs.learning.budget import Budget
from plyproof.programs.learning.tree import Tree
from plyproof.programs.learning.turns import Turns
from plyproof.programs.learning.walks import Walker
from plyproof.programs.request import Judgement, Request
from plyproof.programs.watching.watcher import Watcher


def judge(program: Program, fields: dict[str, Any], progress: Progress) -> Any:
    request = msgspec.convert(fields, Request)
    settings, search, source = request.settings, program.searches[request.search], Source(program)
    sys.setrecursionlimit(12_000)  # each of its calls goes through several of ours
    gc.set_threshold(100_000, 20, 100)

    tree = Tree(Watcher(search, f"{program.folder}/"))
    tree.watcher.helpers = {root for root in search.roots if plays_a_game(source, root)}
    budget = Budget(tree, request.share * settings.games / Settings().games)
    driver = Driver(program, search, tree.watcher.wrap, settings.seed, settings.call)
    played = Turns(tree, budget, settings.seed)
    turns = played.collect(driver, progress)

    CLOCK.frozen = True
    walker, words = Walker(tree, turns, settings.seed), Words(tree)
    study = Study(tree, source, settings, turns, walker, budget, words, played.tables_last)
    judges = examine(study, request.until, progress) if turns else None
    findings = judges.findings() if judges else [_crash_at_once(study, played, driver)]
    if not findings and (in_caller := crash_after_search(study, driver, played.runs)):
        findings.append(in_caller)
    if judges and findings and not request.until:
        budget.allow(0.2)
        stones = judges.stones if judges.rules and judges.rules.is_standard() else None
        findings[0] = as_a_blunder(study, findings[0], judges.move.played, stones)

    parts = verdicts(study, judges, findings)
    failed, how = (
        findings[0].flaw.part if findings else None,
        played.runs[0].how if played.runs else "",
    )
    notes, work = tuple(study.notes), budget.work()
    proving = parts["search"].level and settings.up_to == "proved" and not findings
    seen = observe(study) if proving else None
    judgement = Judgement(parts, failed, tree.positions, how, notes, work, driver.raised(), seen)
    return msgspec.to_builtins(judgement)


def _crash_at_once(study: Study, played: Turns, driver: Driver) -> Finding:
    """For a search from which nothing was learnt: its fault, or else why there is no verdict."""
    crashes = Crashes(study)
    for crash in played.crashes:
        crashes.see(crash)
    if finding := crashes.finding():
        return finding
    reason = driver.obstacle()
    for run in played.runs[:1]:
        error = f" ({run.error})" if run.error else ""
        reason = f"{study.tree.watcher.search.name} never returned a score to learn from{error}"
    raise UsageError(f"{reason}. To give it a call, try --call '{driver.suggested_call()}'")
