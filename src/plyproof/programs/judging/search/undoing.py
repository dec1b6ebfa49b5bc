"""Each move is made on the position that was given, by the side to move, and all are tried."""

import ast
from collections import Counter, defaultdict
from itertools import pairwise

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.source import holds, names_in
from plyproof.programs.explaining.traces import Trace, follow, trace_of
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import (
    FIRST_MOVE_ONLY,
    MOVES_TWICE,
    NOT_MADE,
    NOT_UNDONE,
    WRONG_BOARD,
    Cause,
    Finding,
)
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import Board, changes, differences
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import could_try_more, kind_of
from plyproof.programs.learning.tree import made_up


def judge_undoing(study: Study) -> Finding | None:
    by_site, board = defaultdict[tuple[Place, object], list[Node]](list), study.board
    for node in study.families():
        by_site[node.loop, node.call.flags].append(node)
    for (site, _), nodes in by_site.items():
        found = _piled_up(study, board, site, nodes) if board else None
        if (
            found := found
            or _never_made(study, site, nodes)
            or _first_move_only(study, site, nodes)
        ):
            return found
    return (_another_board(study, board) or _one_side_only(study, board)) if board else None


def _piled_up(study: Study, board: Board, site: Place, nodes: list[Node]) -> Finding | None:
    """Each move is still on the board when the next is tried."""
    pairs, piled = 0, []
    for node in nodes:
        before, *after = (board.cells(other.call) or () for other in (node, *node.moves))
        # With only two kinds of cell, as in a row of sticks, one move may rightly include another.
        kinds = set(after[-1]) - ({None} if board.is_ragged else set())
        if (
            before
            and all(after)
            and (len(kinds) > 2 or board.layout.rows == board.layout.columns == 3)
        ):
            changed = [set(differences(before, cells)) for cells in after]
            pairs += len(changed) - 1
            piled += [node for one, other in pairwise(changed) if one and one < other]
    if pairs < 5 or len(piled) < 0.6 * pairs:
        return None
    node = min(piled, key=lambda node: len(node.moves))
    cause = _why_it_stays(study, board, node, site)
    fact = "When it tries its second move, the first is still on the board."
    part = "move" if node.is_root and cause.place.is_in(node.call.hook.place) else "search"
    return Finding(NOT_UNDONE.within(part), node, [study.words.setting(node), fact], cause)  # type: ignore[arg-type]


def _why_it_stays(study: Study, board: Board, node: Node, site: Place) -> Cause:
    tree, source = study.tree, study.source
    before, stacks = board.cells(node.call), list[list[Place]]()
    is_changed = False

    def on_line(stack: list[Place]) -> None:
        nonlocal is_changed
        is_changed = (
            is_changed or board.cells(node.call._replace(snapshot=node.call.now())) != before
        )
        if not is_changed:
            stacks[:] = [stack]

    trace = follow(tree.watcher.folder, lambda: tree.probe(node, tree.feeding(made_up)), on_line)
    if not is_changed:
        outside = [line for line in trace.lines if not source.loops_around(line.place)]
        sets = lines.assignments(source, outside, *names_in(source.statement(site)))
        copies = (line.place for line in sets if _makes_a_copy(source.statement(line.place)))
        effect = "so they pile up on it"
        return Cause(
            next(copies, site), f"one copy of the board serves for all the moves, {effect}."
        )
    for place in stacks[0][::-1] if stacks else ():
        if cause := _shallow_copy(study, trace, place):
            return cause
    return Cause(site, "the move is not taken back after this call.")


def _makes_a_copy(statement: ast.stmt) -> bool:
    return holds(statement, ast.Call, ast.Slice, ast.ListComp) and "float" not in names_in(
        statement
    )


def _shallow_copy(study: Study, trace: Trace, place: Place) -> Cause | None:
    """If the line at this place changes the board through a variable that its function made."""
    parts = list(ast.walk(study.source.statement(place)))
    calls = [part for part in parts if isinstance(part, ast.Call)]
    stores = (p for p in parts if isinstance(p, ast.Subscript) and isinstance(p.ctx, ast.Store))
    owners = (call.func for call in calls if isinstance(call.func, ast.Attribute))
    target = next(iter([*stores, *owners, *(call.args[0] for call in calls if call.args)]), None)
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    call = next((t for t in trace.all() if any(line.place == place for line in t.lines)), None)
    if not call or not isinstance(target, ast.Name):
        return None
    for line in lines.assignments(study.source, call.lines, target.id):
        effect = "so the move changes the caller's board, and stays on it"
        return Cause(line.place, f"`{target.id}` is no full copy, {effect}.")
    return None


def _never_made(study: Study, site: Place, nodes: list[Node]) -> Finding | None:
    """A root calls the search once for each move, and gives it the same position every time."""
    tree = study.tree
    if any(not node.is_root or len(node.moves) > 1 or node.turn.guessed for node in nodes):
        return None

    def calls_of(node: Node) -> int:
        held = tree.watcher.held
        tree.probe(node, tree.feeding(made_up))
        return tree.watcher.held - held

    # A fixed number of calls may be samples to average. Moves that leave no trace in a snapshot
    # would not show below either.
    counts = {node: calls_of(node) for node in nodes}
    node = max(counts, key=counts.__getitem__)
    is_per_move = sum(n == len(tree.expand(top.moves[0])) > 1 for top, n in counts.items()) > 1
    if not is_per_move or len(set(counts.values())) < 2:
        return None
    story = [
        study.words.setting(node),
        f"Its {counts[node]} moves all get the score of one position.",
    ]
    return Finding(
        NOT_MADE, node, story, Cause(site, "this call is not given the move's position.")
    )


def _first_move_only(study: Study, site: Place, nodes: list[Node]) -> Finding | None:
    """The loop over the moves always ends in its first round."""
    tree, source = study.tree, study.source
    is_rare = len(nodes) < max(4, len(study.families()) / 4)
    if is_rare or not source.loops_around(site) or any(len(node.moves) > 1 for node in nodes):
        return None
    place, *others = {lines.exit_from_loop(source, trace_of(tree, node)) for node in nodes[:8]}
    if others or not place or place.line < site.line:
        return None
    words = "this leaves the loop after the first move."
    if isinstance(test := source.statement(place), ast.If):
        # The window was open, so no right cut-off could hold.
        is_a_cut_off = tree.window and names_in(test.test) == set(tree.window)
        if not (is_a_cut_off or any(could_try_more(tree, node) for node in nodes[:8])):
            return None
        words = "this test holds after any first move, so the others are never tried."
    story = [study.words.setting(nodes[0]), "It tries only its first move, whatever that scores."]
    flaw = FIRST_MOVE_ONLY.within("move" if nodes[0].is_root else "search")
    return Finding(flaw, nodes[0], story, Cause(place, words))


def _another_board(study: Study, board: Board) -> Finding | None:
    """Different positions lead to the very same positions."""
    same = []
    for node in study.families()[:40] if len(board.layout.order) >= 9 else ():
        ends = node.moves[0], node.moves[-1]
        if board.cells(ends[0].call) != board.cells(ends[1].call):
            first, last = ({board.cells(m.call) for m in study.tree.expand(end)} for end in ends)
            if len(first) > 2 and first != last:
                return None
            same += [ends[0]] * (len(first) > 2)
    if len(same) < 5:
        return None
    node = same[0]
    story = [study.words.setting(node), "The positions that it goes on to do not follow from this."]
    place = lines.loop_around(study.source, node.loop)
    cause = Cause(place, "these moves are made on another board than the one being searched.")
    return Finding(WRONG_BOARD, node, story, cause)


def _one_side_only(study: Study, board: Board) -> Finding | None:
    """Max and Min both move the same pieces, and the others are only ever taken."""
    nodes = [node for node in study.families() if node.parent and not node.turn.built][:60]
    if min(board.layout.rows, board.layout.columns) < 4 or len(nodes) < 12:
        return None
    standing = Counter(cell for node in nodes for cell in board.cells(node.call) or ())
    if any(isinstance(cell, int) and cell > 2 for cell in standing):
        return None  # counts, as of seeds in a pit, are no pieces
    [(blank, _)] = standing.most_common(1)
    arriving = defaultdict[int, set[object]](set)
    for node in nodes:
        if kind := kind_of(study.tree, node):
            arriving[kind.direction] |= {new for _, new in changes(board, [node])} - {blank}
    left = {old for old, _ in changes(board, nodes)}
    taken = sum(standing[cell] for cell in left - arriving[1] - {blank})
    if (
        blank not in left
        or taken < 1.5 * len(nodes)
        or arriving[1] != arriving[-1]
        or len(arriving[1]) not in (1, 2)
    ):
        return None
    node = nodes[0]
    story = [study.words.setting(node), "Here and at every ply below, the same side's pieces move."]
    cause = Cause(node.loop, "the turn does not pass on the way to this call.")
    return Finding(MOVES_TWICE, node, story, cause)
