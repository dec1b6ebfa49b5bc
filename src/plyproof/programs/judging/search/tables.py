"""A wrong entry seldom changes the first call's score, so each use of the table is judged."""

from collections import defaultdict
from collections.abc import Hashable

from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.judging.findings import WRONG_VALUE, Finding
from plyproof.programs.judging.search.causes import wrong_entry
from plyproof.programs.judging.search.records import RecordedCall, RecordedSearch, agrees
from plyproof.programs.judging.search.steps import is_sound, repeats
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.spec.game import Payoff

_HITS = 40  # that are judged in one search


def wrong_table_hit(study: Study, node: Node) -> Finding | None:
    """A call that returns at once must give what it gives with an empty table, as far as its
    window can tell."""
    tree = study.tree
    search = RecordedSearch(tree, node, lambda _: False, None, REAL_CALLS)
    for hit in _hits(study, search)[-_HITS:]:
        call = hit.node.call
        fresh = tree.scores.read(tree.run(hit.node, call, tree.for_real(hit.node, REAL_CALLS)))
        if agrees(tree, call.arguments, hit.score, fresh) or not search.is_wrong(hit):
            continue
        solved = search.solved(hit)
        sure = all(
            (not n.children or is_sound(study, n)) and repeats(tree, n) for n in solved.below()
        )
        if sure and agrees(tree, call.arguments, fresh, solved.score):
            got, due = score_text(hit.score), score_text(solved.score)
            story = [
                study.words.setting(solved),
                f"Its table gives {got}, but by its own scores the position is worth {due}.",
            ]
            return Finding(WRONG_VALUE, solved, story, wrong_entry(study, search, hit))
    return None


def _hits(study: Study, search: RecordedSearch) -> list[RecordedCall]:
    """The likeliest to be wrong come last: those that repeat a bound of the same depth. Others
    count only in a game of stones, since elsewhere a sound table may know more from further up."""
    tree, depths = study.tree, defaultdict[Hashable, set[int | None]](set)
    for record in search.records:
        depths[search.position(record.node)].add(tree.depth_of(record.node.call))
    if any(len(seen) > 1 for seen in depths.values()):
        return []  # passes, reductions, or moves that undo one another
    bounds: dict[Hashable, tuple[Payoff | None, int]] = {}
    of_bounds, others = list[RecordedCall](), list[RecordedCall]()
    for record in search.records:
        key, side = search.key(record.node), record.side_of_window(tree)
        if record.calls and side:
            bounds[key] = record.score, side
        elif not (record.calls or tree.is_at_limit(record.node)):
            score, stored_side = bounds.get(key, (None, side))
            is_misused = score == record.score and stored_side != side
            (of_bounds if is_misused else others).append(record)
    return [*(others if study.words.marks else ()), *of_bounds]
