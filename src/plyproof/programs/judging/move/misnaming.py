"""A search that scores its moves rightly, and then names another."""

from collections.abc import Hashable

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.source import names_in
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import DEEPER_MOVE, WORSE_MOVE, Cause, Finding
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.answers import Answers, returned
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.tree import Tree


def ignores_scores(study: Study, tops: list[Node], alternates: bool) -> Finding | None:
    """At all these turns its answer is one of the moves that it looped over, whatever they
    scored. The move is then known by the loop's own variable."""
    tree, worse = study.tree, []
    replies = set[Hashable]()
    for seed, top in enumerate(tops):
        answers = Answers(tree, top)
        parts = returned(answers.reply(tree.search(top, 4 * REAL_CALLS, seed=seed)))
        places = answers.places_in_loop(parts)
        if top.is_root and parts in ([min(answers.scores)], [max(answers.scores)]):
            continue  # it returns the score
        if not places:
            return None
        replies.add(tuple(parts))
        if pick := _pick_at(tree, top, alternates):
            best = max(answers.moves, key=lambda move: pick * (move.score or 0))
            if not any(tree.scores.alike(answers.scores[p], best.score or 0) for p in places):
                worse.append((top, answers.moves[places[0]], best))
    if not worse or len(replies) < 3:
        return None
    top, move, best = worse[0]
    source, trace = study.source, trace_of(tree, top)
    end = lines.last_line(source, trace)
    sets = lines.assignments(source, trace.lines, *names_in(source.statement(end)))
    in_loop = [line for line in sets if "random" in source.line(line.place)] or sets
    place = in_loop[-1].place if in_loop else end
    story = [study.words.setting(top), study.words.worse(top, move, best)]
    cause = Cause(place, "the move that it answers does not depend on the scores.")
    return Finding(WORSE_MOVE, top, story, cause)


def deeper_move(study: Study, answers: Answers, move: Node) -> Finding | None:
    """It hands up the move that the call below returned, which is the opponent's reply."""
    tree, top = study.tree, answers.top
    if top.is_root or not move.children or answers.names_by_itself():
        return None
    # A search may pass a line of play down, for its leaves to return.
    if len({answers.rest_of(leaf) for leaf in top.below() if not leaf.children}) > 1:
        return None
    if not Answers(tree, move).places_in_loop(list(answers.rest_of(move))):
        return None
    words = study.words
    story = [
        words.setting(top),
        f"Its best move is {words.move(top, move)}, but it names one that was found further down.",
    ]
    place = lines.choice_after(study.source, trace_of(tree, top), top.loop)
    cause = Cause(place, "it keeps the move that the call below returned, not the one it tried.")
    return Finding(DEEPER_MOVE, top, story, cause)


def _pick_at(tree: Tree, top: Node, alternates: bool) -> int:
    """A root that returns no score wants the opposite of what the side that replies wants."""
    if not top.is_root:
        return kind.pick if (kind := kind_of(tree, top)) else 0
    below = next(filter(None, (kind_of(tree, move) for move in top.children or ())), None)
    return -below.direction if below and alternates else 0
