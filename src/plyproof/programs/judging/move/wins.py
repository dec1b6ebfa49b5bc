"""Whether a program takes the quickest win."""

from contextlib import suppress

from plyproof.core.text import count
from plyproof.programs.explaining import lines
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import SLOWER_WIN, Cause, Finding
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.answers import Answers
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.watcher import TooLarge

WAITING_PLIES = 3  # after its move: the least in which a win can be put off and still be seen


def slower_win(study: Study, top: Node, move: Node, pick: int) -> Finding | None:
    tree, words = study.tree, study.words
    wins = [other for other in top.children or () if pick * _verdict(tree, other) > 0]
    if move not in wins:
        return None
    quickest = min(wins, key=lambda win: _plies_to_end(tree, win))
    slow, quick = (count(1 + _plies_to_end(tree, win), "ply") for win in (move, quickest))
    if slow == quick:
        return None
    leaf = next(node for node in quickest.below() if not node.children and _verdict(tree, node))
    place = lines.where_it_scored(study.source, trace_of(tree, leaf), leaf.score or 0)
    story = [
        words.setting(top),
        f"It plays {words.move(top, move)}, and wins in {slow}.",
        f"Playing {words.move(top, quickest)} wins in {quick}.",
    ]
    return Finding(SLOWER_WIN, top, story, Cause(place, "a win scores no more for coming sooner."))


def puts_off_a_win(tree: Tree, top: Node) -> bool:
    """A quick test: one move wins at once, and a deeper search plays another."""
    if not any(_ends_the_game(tree, move) for move in tree.expand(top)):
        return False
    answers = Answers(tree, tree.solve(Node(top.call, top.turn, None, top.moved, 1), 1_000))
    if not answers.learn(None):
        return False
    result = tree.search(Node(top.call, top.turn, cap=WAITING_PLIES), 4 * REAL_CALLS)
    played = (answers.moves[place] for place in answers.named(answers.reply(result)))
    return any(move.children or not _verdict(tree, move) for move in played)


def scores_all_wins_alike(tree: Tree) -> bool:
    wins = [node for node in tree.solved.values() if not node.children and _verdict(tree, node)]
    if not wins or len({abs(win.score or 0) for win in wins}) > 2:
        return False
    sooner = tree.deepened(wins[0], 2)
    return not tree.expand(sooner) and sooner.score == wins[0].score


def _ends_the_game(tree: Tree, move: Node) -> bool:
    """With a win. Unlike expanding it, this stops at its first call."""
    with suppress(TooLarge):
        return bool(tree.scores.verdict(tree.scores.read(tree.search(move, 0)) or 0))
    return False


def _verdict(tree: Tree, node: Node) -> int:
    return tree.scores.verdict(node.score or 0)


def _plies_to_end(tree: Tree, node: Node) -> int:
    """Of a decided position: the winner hurries, and the loser holds out."""
    if not node.children:
        return 0
    kind = kind_of(tree, node)
    wins = [child for child in node.children if kind and kind.pick * _verdict(tree, child) > 0]
    plies = (_plies_to_end(tree, child) for child in wins or node.children)
    return 1 + (min(plies) if wins else max(plies))
