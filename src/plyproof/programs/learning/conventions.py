"""Learns from a search's first calls how it passes scores and bounds about."""

import re
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dis import get_instructions
from inspect import unwrap
from typing import Any

from plyproof.programs.finding import Function
from plyproof.programs.learning.nodes import STOPS, Crash, Node
from plyproof.programs.learning.scores import as_score, parts_of
from plyproof.programs.learning.tree import Tree, made_up
from plyproof.programs.watching.snapshots import Slot
from plyproof.programs.watching.watcher import Arguments, Hook, TooLarge

_FIRST_CALLS = 60
_HELD, _PROBED = 12, 5


def learn_conventions(tree: Tree, top: Node) -> list[Node]:
    """The calls that it learnt from, if there were any. Raises `Crash` if it broke off at once."""
    nodes = _watch(tree, top)
    if not tree.samples or not nodes:
        return []
    nodes = nodes[:: 1 + len(nodes) // _PROBED]
    _learn_window(tree, nodes)
    _learn_score(tree, nodes)
    for node in nodes:
        with suppress(*STOPS):
            tree.probe(node, tree.feeding(made_up))
            tree.watcher.find_tables(node.call)
    for node in nodes:
        with suppress(*STOPS):
            tree.bounds |= _bounds(tree, node)
    _learn_window(tree, nodes)
    return nodes


def _watch(tree: Tree, top: Node) -> list[Node]:
    """Lets the search run a little. Gives some of its calls that have moves."""
    watcher = tree.watcher
    counts: dict[Function, list[int]] = defaultdict(list)
    with_loops: set[Function] = set()
    stack, nodes = [0], [] if top.is_root else [top]

    def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
        stack[-1] += 1
        if hook.place not in counts and _has_a_loop(hook):
            with_loops.add(hook.place)
        node = None
        if len(nodes) < _HELD and len(counts[hook.place]) < _FIRST_CALLS:
            node = Node(watcher.hold(hook, args, keywords, top.turn.scope), top.turn, top)
        stack.append(0)
        try:
            result = hook.function(*args, **keywords)
        except TooLarge:
            stack[-1] = max(stack[-1], 1)  # cut short, so it is no leaf
            raise
        finally:
            counts[hook.place].append(made := stack.pop())
            if node and made:
                nodes.append(node)
        if result is not None and (made or hook.place not in tree.samples):
            tree.samples[hook.place] = tree.scores.write(result, tree.scores.read(result))
        return result

    for limit in (_FIRST_CALLS, 40 * _FIRST_CALLS):
        try:
            tree.run(top, top.call, tree.for_real(top, limit, answer))
        except TooLarge:
            pass
        except Crash as crash:
            if not tree.samples or not nodes:
                raise crash
        if tree.samples:
            break
    if not stack[0]:
        return []
    if not top.is_root:
        counts[top.call.hook.place].append(stack[0])
    watcher.helpers |= _helpers(counts, with_loops)
    return [node for node in nodes if node.call.hook.place not in watcher.helpers]


def _has_a_loop(hook: Hook) -> bool:
    function = unwrap(hook.function)
    steps = get_instructions(function) if hasattr(function, "__code__") else ()
    return any(step.opname == "FOR_ITER" for step in steps)


def _helpers(counts: dict[Function, list[int]], with_loops: set[Function]) -> set[Function]:
    """A ply may pass through two functions: one that loops, and one that makes a single call.
    The position is the one that can also end the search."""
    single = {
        f for f, made in counts.items() if max(made, default=0) == 1 and sum(made) >= 3
    } - with_loops
    looping = {f for f, made in counts.items() if max(made, default=0) > 1}
    if not single or not looping:
        return set()
    return looping if any(0 in counts[f] for f in single) else single


def _learn_score(tree: Tree, nodes: list[Node]) -> None:
    """The score is the part of a result that comes from the best of the moves."""
    records = [parts_of(sample) for sample in tree.samples.values() if as_score(sample) is None]
    keys = [key for parts in records for key, part in parts.items() if as_score(part) is not None]

    def fit(key: Hashable) -> tuple[int, int, bool]:
        tree.scores.key = key
        best = some = 0
        for node in nodes:
            with suppress(*STOPS):
                one = tree.probe(node, tree.feeding(made_up))
                other = tree.probe(node, tree.feeding(lambda place: 0.6 - made_up(place)))
                best += len(one.fed) > 1 and one.possible_kind() == other.possible_kind() != None  # noqa: E711
                some += one.score != other.score
        return best, some, not any(isinstance(parts.get(key), bool) for parts in records)

    keys = list(dict.fromkeys(keys))
    tree.scores.key = max(keys, key=fit) if len(keys) > 1 else next(iter(keys), None)


def _bounds(tree: Tree, node: Node) -> set[Slot]:
    """What a later move is given differently when the earlier ones score differently."""
    feeds = (made_up, made_up, lambda place: made_up(place + 1))
    first, again, other = (tree.probe(node, tree.feeding(feed)).children for feed in feeds)
    if not len(first) == len(again) == len(other):
        return set()
    found = set()
    for trio in zip(first, again, other, strict=True):
        one, same, different = (child.call.snapshot.values for child in trio)
        for slot, value in one.items():
            is_fed = isinstance(value, float) and not value.is_integer()
            kept = len(slot) > 1 and len(repr(value)) < 20  # such as the best move so far
            if (is_fed or kept) and value == same.get(slot) != different.get(slot):
                found.add(slot)
    return found


def _learn_window(tree: Tree, nodes: list[Node]) -> None:
    """By name, or else as the two arguments that follow the scores."""
    arguments = nodes[-1].call.arguments
    numbers = {n: s for n, given in arguments.items() if (s := as_score(given)) is not None}
    pair = [name for name in numbers if re.search("al(ph|f)|^α", name, re.IGNORECASE)][:1]  # noqa: RUF001
    pair += [name for name in numbers if re.search("beth?a|^β", name, re.IGNORECASE)][:1]
    if len(pair) != 2:
        pair = sorted((name for name in numbers if (name,) in tree.bounds), key=numbers.__getitem__)
    if len(pair) == 2:
        tree.window = (pair[0], pair[1])
        tree.bounds |= {(name,) for name in pair}
