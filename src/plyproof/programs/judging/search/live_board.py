"""A search on copies of the board must not ask the live board for moves or endings."""

import re
from copy import deepcopy
from inspect import unwrap

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import LIVE_BOARD, LIVE_MOVES, Cause, Finding
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.watching.snapshots import Slot, put_items

_SOLVED = 500
_TIMES = 5  # that the number of moves differs too, as it would not for the best few
_NAMES = re.compile("board|grid|state|field|cells|pits", re.IGNORECASE)


def asks_the_live_board(study: Study) -> Finding | None:
    """It is shown by a position that ends only once it is copied onto the live board. A test
    for a repeated position would end them all."""
    tree, slot = study.tree, study.board.slot if study.board else ()
    nodes = [node for node in study.families() if node.parent]
    twins = {node: twin for node in nodes[-60:] if (twin := _made_live(node, slot))}
    ended = [node for node, twin in twins.items() if not tree.expand(twin)]
    for node in ended if len(ended) < len(twins) else ():
        leaf, score = twins[node], tree.solve(node, _SOLVED).score
        if (
            leaf.score is not None
            and score is not None
            and not tree.scores.alike(score, leaf.score)
        ):
            story = [
                f"The game is over here, with a score of {score_text(leaf.score)}.",
                f"The search plays on, and returns {score_text(score)}.",
            ]
            exits = lines.early_exits(study.source, trace_of(tree, leaf))
            place = max((place for place, _ in exits), default=node.site)
            cause = Cause(place, "this looks at the live board, and not the one being searched.")
            return Finding(LIVE_BOARD, node, story, cause)
    return _lists_its_moves(study, twins)


def _lists_its_moves(study: Study, twins: dict[Node, Node]) -> Finding | None:
    """Shown by positions that both lose and gain moves once the live board stands as they do. To
    try only the moves near the live stones would be a choice, and loses none."""
    if not (board := study.board):
        return None
    wrong: list[tuple[Node, Node]] = []
    for node, twin in twins.items():
        start = node.turn.call.snapshot.values.get(board.slot)
        is_live = start is not None and start in node.call.snapshot.values.values()
        own, due = ({board.cells(move.call): move for move in n.moves} for n in (node, twin))
        if is_live and own.keys() - due.keys() and due.keys() - own.keys():
            wrong.append((node, next(move for cells, move in own.items() if cells not in due)))
    if sum(len(node.moves) != len(twins[node].moves) for node, _ in wrong) < _TIMES:
        return None
    node, move = wrong[0]
    story = [
        study.words.setting(node),
        f"It tries {study.words.move(node, move)}, which it would not if this were the live game.",
    ]
    place = lines.where_moves_are_listed(study.source, trace_of(study.tree, node), node.loop)
    cause = Cause(place, "these moves are read off the live board, and not the one being searched.")
    return Finding(LIVE_MOVES, node, story, cause)


def _made_live(node: Node, slot: Slot) -> Node | None:
    """The same call, when the one other board of its size stands as its own does."""
    snapshot, names = node.call.snapshot, unwrap(node.call.hook.function).__globals__
    own, box = snapshot.values.get(slot), snapshot.boxes.get(slot)
    lives = [
        name
        for name, value in snapshot.values.items()
        if name[1:] and _NAMES.search(name[-1]) and value != own and _has_the_shape_of(value, own)
    ]
    if len(lives) != 1:
        return None
    snapshot.restore()
    live = snapshot.boxes.get(lives[0])
    if type(live) is type(box) and hasattr(live, "__setitem__") and not isinstance(live, dict):
        put_items(live, deepcopy(box))
    elif lives[0][0].endswith(".py") and lives[0][1] in names and not lives[0][2:]:
        names[lives[0][1]] = own if box is None else deepcopy(box)
    else:
        return None
    return Node(node.call._replace(snapshot=node.call.now()), node.turn, node.parent, moved=True)


def _has_the_shape_of(one: object, other: object) -> bool:
    return isinstance(one, tuple | str) and isinstance(other, type(one)) and len(one) == len(other)
