"""How one position makes its score from the scores of its moves."""

from collections.abc import Callable
from contextlib import suppress
from math import inf, isfinite
from typing import Literal, NamedTuple

from plyproof.programs.learning.nodes import NEGAMAX, Crash, Kind, Node, Probe
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.tree import Tree, made_up
from plyproof.spec.game import Payoff

_HUGE = 10**12
_MOVES_TRIED = 12
_GLANCE = 200  # calls, as a leaf may have extensions


class Step(NamedTuple):
    """A position's score, held against the best of its moves.

    floor: it never goes below where it starts. misses: it passes over a better move.
    ignores: some moves have no effect. no-score: it returns which move is best.
    no-effect: it returns infinity, whatever they score.
    """

    form: Literal[
        "best", "floor", "misses", "ignores", "no-score", "no-effect", "average", "unclear"
    ]
    best: Payoff | None = None
    move: Node | None = None  # that gives `best`


class _Effect(NamedTuple):
    """What a position returns when one move scores `fed`, a huge number."""

    fed: int
    score: Payoff


def kind_of(tree: Tree, node: Node) -> Kind | None:
    """None for a position with one move, which fits both Max and Min."""
    if node.kind is None and len(tree.expand(node)) > 1:
        one = tree.probe(node, tree.feeding(made_up)).possible_kind()
        other = tree.probe(node, tree.feeding(lambda place: 0.6 - made_up(place))).possible_kind()
        node.kind = one if one and one == other else _kind_by_own_scores(tree, node)
    tree.is_negamax |= node.kind == NEGAMAX
    return node.kind


def _kind_by_own_scores(tree: Tree, node: Node) -> Kind | None:
    """For a search that asks `score == WIN`, or that starts from a score of its own."""
    low, high = tree.scores.extremes()

    def score(first: Payoff, rest: Payoff) -> Payoff | None:
        return tree.probe(node, tree.feeding(lambda place: rest if place else first)).score

    lows, highs, mixed = score(low, low), score(high, high), {score(low, high), score(high, low)}
    if lows is None or highs is None or lows == highs or mixed not in ({lows}, {highs}):
        return None
    pick = 1 if mixed == {highs} else -1
    return Kind(pick, pick if highs > lows else -pick)


def responds(tree: Tree, node: Node) -> bool:
    """Whether its score depends at all on what its moves are said to score."""
    feds = (*tree.scores.extremes(), 0, _HUGE, -_HUGE)
    return len({tree.probe(node, tree.feeding(_always(fed))).score for fed in feds}) > 1


def at_a_glance(tree: Tree, node: Node) -> Payoff | None:
    """Its score as a leaf. The program may never stop on this ply, so a crash is no fault."""
    if (left := tree.plies_left(node)) is not None:
        with suppress(Crash):
            return tree.scores.read(tree.search(tree.deepened(node, -left), _GLANCE))
    return None


def looks_best(node: Node) -> bool:
    """Whether a solved position's score is what some kind of position would return."""
    scores = [child.score for child in node.children or () if child.score is not None]
    ends = (min(scores), max(scores)) if scores else ()
    return not ends or any(equal(node.score, r) for end in ends for r in (end, -end, 1 - end))


def examine(tree: Tree, node: Node, limit: int) -> Step:
    """For a solved position. Each move in turn is made far the best, and far the worst."""
    moves = _all_moves(tree, node, limit)
    scores = [move.score for move in moves if move.score is not None]
    if node.score is None or len(scores) < len(moves):
        return Step("unclear")
    if (kind := kind_of(tree, node)) and equal(node.score, kind.value(scores)):
        return Step("best")
    effects = [_effects(tree, node, move) for move in moves[:_MOVES_TRIED]]
    plain = all(abs(effect.score) == _HUGE for found in effects for effect in found)
    directions = {1 if effect.score > 0 else -1 for found in effects for effect in found}
    if not directions:
        return Step(
            "best"
            if looks_best(node) and isfinite(node.score)
            else _without_effect(tree, node, len(moves))
        )
    if not plain:
        slopes = {round(abs(effect.score) / _HUGE, 3) for found in effects for effect in found}
        mixes = len(moves) > 1 and (len(slopes) > 1 or len(directions) > 1)
        return Step("average" if mixes else "best" if all(effects) else "unclear")
    if not all(effects):
        return Step("ignores" if len(directions) > 1 and not looks_best(node) else "unclear")
    signs = [1 if found[0].score == found[0].fed else -1 for found in effects]
    signs += signs[-1:] * (len(moves) - len(signs))
    if len(directions) > 1:
        return Step("best" if equal(node.score, signs[0] * scores[0]) else "unclear")
    [direction] = directions
    worths = [sign * score for sign, score in zip(signs, scores, strict=True)]
    best = direction * max(direction * worth for worth in worths)
    if equal(node.score, best):
        return Step("best")
    form = "floor" if direction * node.score > direction * best else "misses"
    return Step(form, best, moves[worths.index(best)])  # type: ignore[arg-type]


def floor_of(tree: Tree, node: Node, step: Step) -> Probe:
    """The run in which every move is as bad as can be."""
    assert step.move
    [effect, *_] = _effects(tree, node, step.move)
    return tree.probe(node, tree.feeding(lambda _: -effect.fed))


def could_try_more(tree: Tree, node: Node) -> bool:
    """Whether it goes on to a second move when the window is shut, or the first is hopeless."""
    shut = tree.probe_as(node, tree.within(node.call, (inf, -inf)), tree.feeding(made_up))
    hopeless = (tree.probe(node, tree.feeding(_always(score))) for score in (inf, -inf))
    return any(len(probe.children) > 1 for probe in (shut, *hopeless))


def _always(score: Payoff) -> Callable[[int], Payoff]:
    return lambda _: score


def _all_moves(tree: Tree, node: Node, limit: int) -> list[Node]:
    """Solved, and including any that it only tries when the earlier ones score otherwise."""
    moves = {tree.position(child.call): child for child in node.children or ()}
    for sign in (1, -1):
        for child in tree.probe(node, tree.feeding(lambda p, s=sign: s * made_up(p))).children:  # type: ignore[misc]
            if tree.position(child.call) not in moves:
                moves[tree.position(child.call)] = tree.solve(child, limit)
    return list(moves.values())


def _effects(tree: Tree, node: Node, move: Node) -> list[_Effect]:
    wanted, found = tree.position(move.call), []

    def attempt(fed: int, others: float) -> Probe:
        def feed(_: int, child: Node) -> object:
            score = fed if tree.position(child.call) == wanted else others
            return tree.result_with(child.call.hook, score)

        return tree.probe(node, feed)

    for fed in (_HUGE, -_HUGE):
        probe = attempt(fed, 0.25)
        probe = probe if fed in probe.fed else attempt(fed, -0.25)
        score = probe.score
        if score is None or not isfinite(score) or abs(score) < _HUGE / 10**4:
            continue
        if attempt(2 * fed, probe.fed[0] if probe.fed[0] != fed else 0.25).score != score:
            found.append(_Effect(fed, score))  # and not a constant that happens to be huge
    return found


def _without_effect(
    tree: Tree, node: Node, moves: int
) -> Literal["no-score", "no-effect", "unclear"]:
    """No move's score reaches the result. Does the result still say which move was best?"""
    for sign in (1, -1):
        feeds = [tree.feeding(lambda p, i=i, s=sign: s * 0.5 * (p == i)) for i in range(moves)]  # type: ignore[misc]
        if moves > 2 and len({tree.probe(node, feed).score for feed in feeds}) == moves:
            return "no-score"
    return "unclear" if isfinite(node.score or 0) else "no-effect"
