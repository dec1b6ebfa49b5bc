"""A wrong entry seldom changes the first call's score, so each use of the table is judged."""

from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.judging.findings import WRONG_VALUE, Finding
from plyproof.programs.judging.search.causes import wrong_entry
from plyproof.programs.judging.search.records import RecordedSearch, agrees
from plyproof.programs.judging.search.steps import is_sound, repeats
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node

_HITS = 40  # that are judged in one search


def wrong_table_hit(study: Study, node: Node) -> Finding | None:
    """Only for a game of stones, where no position can be met at two depths. A call that
    returns at once must give what it gives with an empty table, as far as its window can tell."""
    tree = study.tree
    search = RecordedSearch(tree, node, lambda _: False, None, REAL_CALLS)
    depths: dict[object, set[int | None]] = {}
    for record in search.records:
        depths.setdefault(search.position(record.node), set()).add(tree.depth_of(record.node.call))
    if any(len(seen) > 1 for seen in depths.values()):
        return None  # passes or reductions, after which a sound table may know more
    at_once = (r for r in search.records if not r.calls and not tree.is_at_limit(r.node))
    for hit in list(at_once)[-_HITS:]:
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
