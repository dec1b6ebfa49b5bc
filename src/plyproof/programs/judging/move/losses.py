"""Plays towards a position in which every move loses, as random games seldom meet one."""

from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import at_a_glance, kind_of

_RANDOM = 0.25  # the chance of a random move, so that games differ


def lost_position(study: Study, top: Node) -> Node | None:
    """For the side that moves at `top`, which plays its worst. The other plays its best, but
    puts off each win, so that its threats pile up."""
    tree, walker = study.tree, study.walker
    lost: list[Node] = []
    is_threatened = False

    def choose(node: Node, moves: list[Node]) -> Node | None:
        nonlocal is_threatened
        if node.is_root or not (kind := kind_of(tree, node)):
            return walker.any_move(node, moves)
        is_own = (node.ply - top.ply) % 2 == 0
        if is_own and is_threatened and _is_lost(study, node):
            lost.append(node)
            return None
        scores = {move: kind.pick * (at_a_glance(tree, move) or 0) for move in moves}
        wins = [m for m in moves if kind.pick * tree.scores.verdict(kind.pick * scores[m]) > 0]
        is_threatened = bool(wins) and not is_own
        quiet = walker.dice.sample(moves, k=len(moves))
        quiet = [move for move in quiet if move not in wins] or quiet
        if walker.dice.random() < _RANDOM:
            return quiet[0]
        return (min if is_own else max)(quiet, key=scores.__getitem__)

    game = walker.play(top, choose, study.budget.calls(0.3))
    if game and not game[-1].children:
        tree.solve(game[-1], 1)  # so that its score is known as an ending's
        lost += (node for node in game[2::2][-2:] if len(node.moves) > 1 and _is_lost(study, node))
    return next(iter(lost), None)


def _is_lost(study: Study, node: Node) -> bool:
    tree = study.tree
    score = tree.scores.read(tree.search(tree.with_plies(node, 2), REAL_CALLS))
    kind = kind_of(tree, node)
    return bool(kind and kind.direction * tree.scores.verdict(score or 0) < 0)
