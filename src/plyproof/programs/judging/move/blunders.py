"""Shows a fault of the search by a move that it spoils, which says more than a wrong number."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeAlias

from plyproof.programs.judging.findings import WORSE_MOVE, Finding
from plyproof.programs.judging.rules.known import outcome
from plyproof.programs.judging.rules.stones import Stones
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.steps import kind_of, looks_best
from plyproof.programs.watching.watcher import TooLarge
from plyproof.spec.game import Payoff

Told: TypeAlias = tuple[str, str] | None  # a headline, and a sentence or two

_SOLVABLE = 9  # empty squares
_EXAMINED = 400  # positions in a tree
_RESULTS = {1: "wins", 0: "draws", -1: "loses"}


class Played(NamedTuple):
    """A solved call, the move that it really chose, and whether it wants high scores."""

    top: Node
    move: Node
    pick: int


def as_a_blunder(
    study: Study, found: Finding, turns: list[Played], stones: Stones | None
) -> Finding:
    """At the smallest position where it plays a worse move, if one was met. `stones` is given
    if the game is a known one, with no house rule."""
    flaw = found.flaw
    shown = flaw.kind in ("wrong-value", "illegal-move", "suboptimal-move") and flaw.part != "rules"
    for turn in sorted(turns, key=lambda turn: turn.top.size):
        if not shown or study.wants_quick_wins:
            break
        with suppress(*STOPS):
            if stones and not study.walker.has_limit:
                told = _by_the_rules(study, turn, stones)
            else:
                told = _by_its_scores(study, turn) if flaw.kind == "wrong-value" else None
            if told:
                story = [study.words.setting(turn.top), told[1]]
                return Finding(flaw._replace(headline=told[0]), turn.top, story, found.cause)
    return found


def _by_the_rules(study: Study, turn: Played, stones: Stones) -> Told:
    top, words = turn.top, study.words
    mover, results = stones.side_to_move(top), {}
    for move in top.children or ():
        cells = stones.cells(move)
        if not mover or not cells or cells.count(0) >= _SOLVABLE:
            return None
        results[move] = mover * outcome(stones.game, (cells, -mover), 2 * _SOLVABLE)
    best = max(results, key=results.__getitem__)
    if results[turn.move] == results[best]:
        return None
    played = f"It plays {words.move(top, turn.move)}, and {_RESULTS[results[turn.move]]}."
    better = f"Playing {words.move(top, best)} {_RESULTS[results[best]]}."
    return f"throws away a {'won' if results[best] else 'drawn'} game", f"{played} {better}"


def _by_its_scores(study: Study, turn: Played) -> Told:
    """Its leaves' scores, with a right step at every position above them."""
    tree, words, top = study.tree, study.words, turn.top

    @cache
    def value(node: Node) -> Payoff:
        if not node.children:
            return node.score or 0
        scores = [value(child) for child in node.children]
        if kind := kind_of(tree, node):
            return kind.value(scores)
        if len(scores) > 1 or not looks_best(node):
            raise TooLarge
        return scores[0] if node.score == node.children[0].score else -scores[0]

    if top.size > _EXAMINED:
        return None
    best = max(top.children or (), key=lambda move: turn.pick * value(move))
    if tree.scores.alike(value(best), value(turn.move)):
        return None
    played, better = (
        f"{words.move(top, m)} is worth {words.worth(value(m))}" for m in (turn.move, best)
    )
    sentence = f"It plays {words.move(top, turn.move)}. By its own leaves, {played} and {better}."
    return WORSE_MOVE.headline, sentence
