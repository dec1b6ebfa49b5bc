"""In mancala, a move that ends in the player's store earns another. The search must know that."""

from collections import defaultdict
from itertools import pairwise

from plyproof.programs.judging.findings import EXTRA_TURN, Cause, Finding
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import Board, differences
from plyproof.programs.learning.nodes import NEGAMAX, Node, Turn
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.watching.watcher import Call

_PITS = 3  # from which moves must have earned a turn


def drops_the_extra_turn(study: Study) -> Finding | None:
    """The program's own game shows the rule: one side has two turns in a row."""
    if not (board := study.board):
        return None
    tree, wrong = study.tree, list[Node]()

    def sown_at(node: Node) -> set[int | None]:
        before = _seeds(board, node.call)
        return {_sown(before, _seeds(board, move.call)) for move in tree.expand(node)} - {None}

    for first, second in _turns_in_a_row(board, study.turns)[:6]:
        top, again, after = *map(study.walker.top, (first, second)), _seeds(board, second.call)
        node = next((m for m in tree.expand(top) if _seeds(board, m.call) == after), None)
        if not node or len(sown_at(node)) < 2 or sown_at(top).isdisjoint(sown_at(again)):
            continue
        is_theirs = sown_at(node).isdisjoint(sown_at(top) | sown_at(again))
        replies = (m for m in top.moves if sown_at(m) and sown_at(m).isdisjoint(sown_at(node)))
        reply, kind = next(replies, None), kind_of(tree, node)
        if not is_theirs and not (reply and kind == kind_of(tree, reply) not in (None, NEGAMAX)):
            return None
        wrong.append(node)
    if len(wrong) < _PITS:
        return None
    story = [
        "In its own game, the player who has just moved moves again here.",
        "The search gives that move to the other side.",
    ]
    cause = Cause(wrong[0].site, "this call is for the other side, though the turn has not passed.")
    return Finding(EXTRA_TURN, wrong[0], story, cause)


def _turns_in_a_row(board: Board, turns: list[Turn]) -> list[tuple[Turn, Turn]]:
    """Those with one sowing between them, if most such sowings end in one place, as they do in a
    store. A loop that skips a player for a bad answer gives such turns too, but after any move."""
    by_end = defaultdict[tuple[int, int], list[tuple[int, Turn, Turn]]](list)
    total = 0
    for first, second in pairwise(turns):
        before, after = _seeds(board, first.call), _seeds(board, second.call)
        if first.run == second.run and (pit := _sown(before, after)) is not None:
            total += 1
            for way in (1, -1):
                by_end[way, pit + way * before[pit]].append((pit, first, second))
    found = max(by_end.values(), key=len, default=[])
    is_a_rule = len({pit for pit, *_ in found}) >= _PITS and len(found) >= 0.4 * total
    return [(first, second) for _, first, second in found] if is_a_rule else []


def _seeds(board: Board, call: Call) -> tuple[int, ...]:
    """The board, with any other rows of numbers that are kept beside it."""
    owner, values = board.slot[:-1], call.snapshot.values.items()
    rows = (row for slot, row in values if owner and slot[:-1] == owner and slot != board.slot)
    beside = (row for row in rows if type(row) is tuple and set(map(type, row)) == {int})
    cells = (*(board.cells(call) or ()), *(cell for row in beside for cell in row))
    seeds = tuple(cell for cell in cells if type(cell) is int)
    return seeds if len(seeds) == len(cells) else ()


def _sown(before: tuple[int, ...], after: tuple[int, ...]) -> int | None:
    """The pit that was emptied, if its seeds went one each into others, and nothing else moved."""
    changed = differences(before, after) if len(before) == len(after) else []
    others = [pit for pit in changed if after[pit] != before[pit] + 1]
    is_sowing = len(others) == 1 and not after[others[0]] and sum(before) == sum(after)
    return others[0] if is_sowing and max(before) > 2 else None
