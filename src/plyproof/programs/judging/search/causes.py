"""Why a real search differs from its own game: something left changed, a table, or pruning."""

import ast
import re
from math import inf

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.source import Source, head, names_in
from plyproof.programs.explaining.traces import Trace, TracedLine
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import Cause
from plyproof.programs.judging.search.records import RecordedCall, RecordedSearch
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.tree import Tree
from plyproof.spec.contracts import clamp

_DEPTH = re.compile("depth|ply|level|turn", re.IGNORECASE)


def cause_of(study: Study, search: RecordedSearch) -> tuple[Cause, bool] | None:
    """The cause, and whether it changes the board. None if the search is selective."""
    leaks = [record for record in search.records if record.left_changed]
    if leaks and search.is_mended_by(restoring=True):
        return _leak(study, search, leaks)
    culprit = search.culprit()
    if study.tree.watcher.has_table and search.is_mended_by(emptying=True):
        return wrong_entry(study, search, culprit), False
    if _is_selective(study, search, culprit):
        return None
    return _pruning(study, search, culprit), False


def _leak(
    study: Study, search: RecordedSearch, leaks: list[RecordedCall]
) -> tuple[Cause, bool] | None:
    source, board = study.source, study.board.slot if study.board else ()
    held = (item for record in leaks for item in record.node.call.snapshot.boxes.items())
    boxes = {slot for slot, box in held if not isinstance(box, tuple) or slot == board[: len(slot)]}
    function = source.function(leaks[0].node.site) or ast.Pass()
    everywhere = ast.walk(source.module(leaks[0].node.site.file))
    added_to = (node.target for node in everywhere if isinstance(node, ast.AugAssign))
    counts = {name for target in added_to for name in names_in(target, ast.Store)}
    read = (names_in(function) | names_in(function, ast.Store)) - counts
    # The board is likeliest, then other data, then a variable that is more than a counter.
    slot = max(
        (slot for record in leaks for slot in record.left_changed),
        key=lambda slot: (slot == board[: len(slot)], slot in boxes, slot[-1] in read),
    )
    if slot not in boxes and slot[-1] in counts and not _DEPTH.search(slot[-1]):
        return None  # a limit on its calls, which is a choice
    record = next(record for record in leaks if slot in record.left_changed)
    trace, name = search.trace(record), ".".join(part for part in slot if not part.endswith(".py"))
    if sets := lines.assignments(source, trace.lines, slot[-1]) if slot not in boxes else []:
        effect = "so a deeper call overwrites its caller's"
        return Cause(sets[0].place, f"`{name}` is shared by all the calls, {effect}."), False
    undo = lines.undo_after(source, trace, record.calls[-1].node.site) if record.calls else None
    place = undo or lines.exit_from_loop(source, trace) or lines.last_line(source, trace)
    effect = "so its caller goes on from the wrong position"
    return Cause(place, f"the search returns with `{name}` still changed, {effect}."), True


def wrong_entry(study: Study, search: RecordedSearch, record: RecordedCall) -> Cause:
    tree, source, trace = study.tree, study.source, search.trace(record)

    def uses_in(trace: Trace) -> list[TracedLine]:
        code = ((line, head(source.statement(line.place))) for line in trace.lines)
        return [line for line, part in code if tree.watcher.tables.keys() & names_in(part)]

    uses, function = uses_in(trace), record.node.call.hook.place
    lookup = uses[0].place if uses else Place(function.file, function.line)
    if not uses and tree.watcher.caches:
        return Cause(
            lookup, "its cache is keyed by the arguments, which are not the whole position."
        )
    position, key = search.position(record.node), search.key(record.node)
    earlier = (other for other in search.records if other.number < record.number)
    same = [other for other in earlier if search.position(other.node) == position]
    same = [other for other in same if other.calls or not search.is_wrong(other)]
    if not same and tree.window:  # a mirror image rightly shares its entry
        cut = (
            o
            for o in search.records
            if o.calls and o.score == record.score and o.side_of_window(tree)
        )
        same = [o for o in list(cut)[:20] if search.solved(o).score == search.solved(record).score]
        key = search.key(same[0].node) if same else key
    made = _key_line(source, trace, uses[0]) if uses else None
    if not same and not search.warm:
        makers = [call for call in made.calls if call.lines] if made else []
        place = lines.last_line(source, makers[-1]) if makers else made.place if made else lookup
        return Cause(place, "two different positions share one key, so one gets the other's score.")
    if not any(search.key(other.node) == key for other in same):
        place = made.place if made else lookup
        return Cause(place, "the table gives a score that was searched to another depth.")
    window = set(tree.window or ())
    has_flags = any(window & names_in(head(source.statement(line.place))) for line in trace.lines)
    stores = uses_in(search.trace(same[-1] if same[-1].calls else same[0]))
    place = stores[-1].place if stores else lookup
    if has_flags and not record.calls:
        place = lines.last_line(source, trace)
    return Cause(place, "the table holds only a bound, and it is used as if it were more.")


def _key_line(source: Source, trace: Trace, lookup: TracedLine) -> TracedLine | None:
    names = names_in(head(source.statement(lookup.place)))
    before = trace.lines[: trace.lines.index(lookup)]
    return next(iter(lines.assignments(source, before, *names)), None)


def _is_selective(study: Study, search: RecordedSearch, record: RecordedCall) -> bool:
    """Pruning only ever leaves out the last moves, and not all of them."""
    tree, source = study.tree, study.source
    if record.node.is_root:
        return False
    moves = {search.key(move) for move in search.solved(record).moves}
    tried = {search.key(call.node) for call in record.calls}
    if not tried or not tried <= moves:
        return True
    places = (line.place for line in search.trace(record).lines)
    skips = (place for place in places if isinstance(source.around(place)[0], ast.Continue))
    tests = filter(None, (lines.test_before(source, place) for place in skips))
    return any(set(tree.window or ()) & names_in(head(source.statement(test))) for test in tests)


def _pruning(study: Study, search: RecordedSearch, record: RecordedCall) -> Cause:
    tree, source, trace = study.tree, study.source, search.trace(record)
    if narrow := _narrow_window(tree, search, record):
        alpha, beta = map(score_text, tree.window_of(narrow.node.call.arguments) or ())
        sets = lines.assignments(source, trace.lines, *(tree.window or ()))
        place = sets[0].place if sets and narrow is not record.calls[0] else narrow.node.site
        effect = "which shuts out scores that still matter"
        return Cause(place, f"a move is searched with the window ({alpha}, {beta}), {effect}.")
    left = lines.exit_from_loop(source, trace)
    if left and len(record.calls) < len(search.solved(record).moves):
        return Cause(left, "it stops here, though a move that it has not tried changes the result.")
    site = record.calls[0].node.site if record.calls else lines.last_line(source, trace)
    place = lines.choice_after(source, trace, site)
    return Cause(place, "a move that was cut off gives only a bound, which is taken for its score.")


def _narrow_window(tree: Tree, search: RecordedSearch, record: RecordedCall) -> RecordedCall | None:
    """The first move whose window does not cover what its caller still has to know."""
    kind = kind_of(tree, search.solved(record))
    low, high = tree.window_of(record.node.call.arguments) or (-inf, inf)
    keys = [search.key(call.node) for call in record.calls]
    for call, key in zip(record.calls, keys, strict=True):
        truth = search.solved(call).score
        if not kind or not tree.window or call.score is None or truth is None:
            return None
        got, due = (kind.pick * kind.direction * score for score in (call.score, truth))
        if keys.count(key) == 1 and not equal(clamp(got, low, high), clamp(due, low, high)):
            return call
        low, high = (max(low, got), high) if kind.direction > 0 else (low, min(high, got))
    return None
