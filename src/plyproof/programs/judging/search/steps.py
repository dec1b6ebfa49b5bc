"""A position that does not return the best of its moves' scores."""

import ast
from typing import Any

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.source import names_in
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import WRONG_VALUE, Cause, Finding
from plyproof.programs.judging.search.records import agrees
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.steps import Step, examine, floor_of, looks_best
from plyproof.programs.learning.tree import Tree


def wrong_step(study: Study, node: Node, step: Step) -> Finding | None:
    """Only if the real search, under the program's own window, is wrong too."""
    tree, words = study.tree, study.words
    if step.form in ("best", "average", "unclear") or _is_harmless(tree, node, step):
        return None
    if step.form == "no-effect" and looks_best(node):
        return None
    real = tree.scores.read(tree.search(node, REAL_CALLS))
    if step.best is not None and agrees(tree, tree.natural(node).arguments, real, step.best):
        return None
    cause = _cause(study, node, step)
    if not cause or not equal(real, node.score) or not repeats(tree, node):
        return None
    if step.move:
        truth = f"{words.move(node, step.move)} gives {score_text(step.best)}"
    else:
        truth = "its moves score " + ", ".join(map(score_text, node.scores[:9]))
    story = [words.setting(node), f"It returns {score_text(real)}, but {truth}."]
    return Finding(WRONG_VALUE, node, story, cause)


def is_sound(study: Study, node: Node) -> bool:
    step = examine(study.tree, node, REAL_CALLS)
    is_own_choice = step.form == "floor" and not _cause(study, node, step)
    is_own_choice |= step.form == "no-effect" and looks_best(node)
    return step.form in ("best", "average") or is_own_choice or _is_harmless(study.tree, node, step)


def repeats(tree: Tree, node: Node) -> bool:
    """Whether it has the same moves and the same score when `random` gives other numbers."""
    moves = {tree.position(child.call): child for child in node.children or ()}

    def feed(_: int, child: Node) -> Any:
        if known := moves.get(tree.position(child.call)):
            return tree.scores.write(known.result, known.score)
        return tree.result_with(child.call.hook, 0)

    for again in (tree.probe(node, feed, seed) for seed in (1, 2)):
        tried = {tree.position(child.call) for child in again.children}
        is_a_sample = len(tried) == len(moves) > 1 and tried != moves.keys()
        if is_a_sample or not equal(again.score, node.score):
            return False
    return True


def _is_harmless(tree: Tree, node: Node, step: Step) -> bool:
    score, best = node.score or 0, step.best
    if step.form == "floor" and best is not None and abs(score) < abs(best):
        return not tree.scores.tells_apart(score, best)
    return best is not None and tree.scores.alike(score, best)


def _cause(study: Study, node: Node, step: Step) -> Cause | None:
    tree, source, score = study.tree, study.source, node.score or 0
    trace = trace_of(tree, node, node.scores)
    if step.form == "floor":
        start = lines.starting_score(source, trace, score)
        if not start or not equal(floor_of(tree, node, step).score, score):
            return None  # a move that it scores itself, or a choice to stand pat
        effect = "so no move that scores worse is ever taken"
        return Cause(start, f"the best score starts at {score_text(score)}, {effect}.")
    if step.form == "no-score":
        depth = tree.depth_of(node.call)
        if node.parent is None or (depth is not None and depth == tree.depth_of(node.turn.call)):
            return None  # many a search returns its move from the first call alone
        place = lines.last_line(source, trace)
        return Cause(place, "it returns a move, which its caller takes for a score.")
    end, site = lines.last_line(source, trace), node.loop
    latest = names_in(source.statement(site), ast.Store) & names_in(source.statement(end))
    if step.form == "ignores" and latest and not source.loops_around(end):
        return Cause(end, "it returns its last move's score, and not the best.")
    if step.form == "no-effect" and not lines.starting_score(source, trace, score):
        return Cause(end, "what it returns does not depend on its moves' scores.")
    if left := lines.exit_from_loop(source, trace):
        return Cause(left, "it stops here, before it has tried a better move.")
    choice = lines.choice_after(source, trace, node.loop)
    return Cause(choice, "it does not keep the best of its moves' scores.")
