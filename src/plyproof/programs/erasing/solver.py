"""Makes a skeleton into a whole solver, and finds the claim that is worth putting to the prover."""

import linecache
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import product
from math import ceil, floor, inf, isfinite
from random import Random
from traceback import walk_tb
from typing import Any, NamedTuple

from plyproof.programs.erasing.expressions import MAYBE
from plyproof.programs.erasing.skeleton import Skeleton
from plyproof.programs.erasing.syntax import Refused
from plyproof.spec.contracts import knuth_moore
from plyproof.spec.game import MAX, MIN, Payoff

GOES_ON = "is an inner loop, and after a `break` in it the outer loop can go on"
_TRIALS = 150
_CONSTANTS_TRIED = 3


class Roles(NamedTuple):
    """How the sides share the functions."""

    of_max: str
    of_min: str
    first: int  # the side that the test of the turn picks out; 0 if the sides need no test

    @property
    def is_negamax(self) -> bool:
        return self.of_max == self.of_min and not self.first


class Span(NamedTuple):
    """Of the leaves' scores. `Skeleton.horizon` stands for infinity.

    That loses nothing. A skeleton that does not add only compares and negates, so it does the
    same under any map of the scores that keeps their order, their signs and its constants.
    """

    low: int
    high: int


class SkeletonPosition(NamedTuple):
    side: int
    children: "tuple[SkeletonPosition, ...]"
    score: Payoff = 0


class Positions:
    """The game whose states are trees."""

    def is_terminal(self, state: SkeletonPosition) -> bool:
        return not state.children

    def to_move(self, state: SkeletonPosition) -> int:
        return state.side

    def moves(self, state: SkeletonPosition) -> range:
        return range(len(state.children))

    def play(self, state: SkeletonPosition, move: int) -> SkeletonPosition:
        return state.children[move]

    def payoff(self, state: SkeletonPosition) -> Payoff:
        return state.score


def load(
    skeleton: Skeleton, roles: Roles, maybe: Callable[[], bool], infinity: Payoff = inf
) -> dict[str, Any]:
    """The skeleton's functions, and `solve`. None of the program's own text is run."""
    window = skeleton.conventions.window
    key = "" if skeleton.conventions.key is None else f"[{skeleton.conventions.key!r}]"

    def call(entry: str) -> str:
        edges = [("alpha", "beta")[(window or ()).index(name)] for name in skeleton.bounds[entry]]
        return f"{entry}_search({', '.join(['game', 'state', *edges])}){key}"

    text = f"""{skeleton.text}
def first(game, state):
    return {f"game.to_move(state) == {roles.first}" if roles.first else MAYBE}
def score(game, state):
    if {roles.is_negamax} and game.to_move(state) == {MIN}:
        return -game.payoff(state)
    return game.payoff(state)
def solve(game, state{", alpha, beta" * bool(window)}):
    if game.to_move(state) == {MAX}:
        return {call(roles.of_max)}
    return {call(roles.of_min)}
"""
    file = f"skeleton-{sha256(text.encode()).hexdigest()[:16]}"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    space = {"__name__": "skeleton", "maybe": maybe, "inf": infinity}
    exec(compile(text, file, "exec", dont_inherit=True), space)
    return space


def infinity_for(skeleton: Skeleton, span: Span) -> Payoff:
    return skeleton.horizon if skeleton.horizon in map(abs, span) else inf


def fit(skeleton: Skeleton, scores: set[Payoff]) -> tuple[Roles, Span]:
    """The widest span that holds these scores, and for which it is right on some small games."""
    scores = scores | skeleton.leaf_constants
    if skeleton.adds and not all(isfinite(score) and score % 1 == 0 for score in scores):
        raise skeleton.refusal(1, "adds to a score, and not every leaf's score is a whole number")
    failures = []
    for roles in _roles(skeleton):
        failure = None
        for span in _spans(skeleton, roles, scores):
            if not (failure := _trial(skeleton, roles, span)):
                return roles, span
        failures += [failure] if failure else []
    if not failures:
        raise skeleton.refusal(1, "is not one function for both sides, nor one for each")
    raise max(failures, key=lambda failure: failure[0])[1]


def span_text(skeleton: Skeleton, span: Span) -> str:
    horizon = skeleton.horizon
    ends = [f"at least {span.low:,}"] * (span.low > 1 - horizon)
    ends += [f"at most {span.high:,}"] * (span.high < horizon - 1)
    if len(ends) == 2:
        return f"within {span.low:,}..{span.high:,}"
    ends += ["above -inf"] * (span.low == 1 - horizon) + ["below inf"] * (span.high == horizon - 1)
    return "finite" if span == (1 - horizon, horizon - 1) else " and ".join(ends) or "any numbers"


def _roles(skeleton: Skeleton) -> Iterator[Roles]:
    entries = skeleton.conventions.entries
    if len(entries) == 1:
        yield from (Roles(entries[0], entries[0], first) for first in (MAX, MIN))
    if len(entries) <= 2 and not skeleton.names_both_sides:
        for one, other in dict.fromkeys([(entries[0], entries[-1]), (entries[-1], entries[0])]):
            yield Roles(one, other, 0)


def _spans(skeleton: Skeleton, roles: Roles, scores: set[Payoff]) -> list[Span]:
    """Widest first. An end is a constant of the search, or stops just short of one."""
    horizon = skeleton.horizon
    constants = [int(c) for c in skeleton.constants if isfinite(c) and c % 1 == 0]

    def ends(sign: int, reach: Payoff) -> list[int]:
        if reach == inf:
            return [horizon]
        signs = (1, -1) if roles.is_negamax else (sign,)
        edges = sorted({s * c for c in constants for s in signs}, reverse=True)[:_CONSTANTS_TRIED]
        return [horizon - 1, *(e - gap for e in edges for gap in (0, 1) if e - gap >= reach)]

    if roles.is_negamax:
        spans = [Span(-end, end) for end in ends(1, max(map(abs, scores)))]
    else:
        pairs = product(ends(-1, -min(scores)), ends(1, max(scores)))
        spans = [Span(-low, high) for low, high in pairs if -low < high]
    if skeleton.adds:  # then a finite horizon is not as good as none
        spans = [s for s in spans if (s.low == 1 - horizon) == (s.high == horizon - 1)]
    return sorted(spans, key=lambda span: span.low - span.high)


def _trial(skeleton: Skeleton, roles: Roles, span: Span) -> tuple[int, Refused] | None:
    """Its first failure, after the number of games that it got right."""
    dice, infinity = Random(0), infinity_for(skeleton, span)
    solve = load(skeleton, roles, lambda: dice.random() < 0.5, infinity)["solve"]
    near = [
        f(c) + d for c in skeleton.constants if isfinite(c) for f in (floor, ceil) for d in (-1, 1)
    ]
    inner = sorted({n for n in (*near, -2, -1, 0, 1, 2, *span) if span.low <= n <= span.high})
    for trial in range(_TRIALS):
        # The ends come late, so that the roles which last longest are the right ones.
        pool = inner[1:-1] if trial < _TRIALS // 5 and len(inner) > 3 else inner
        top = _position(dice, pool, dice.choice((MAX, MIN)), 1 + trial % 3)
        alpha, beta = sorted(dice.sample([-infinity - 1, *inner, infinity + 1], 2))
        if trial % 2 or not skeleton.conventions.window:
            alpha, beta = -inf, inf
        sign = top.side if roles.is_negamax else 1
        try:
            result = solve(Positions(), top, *[alpha, beta] * bool(skeleton.conventions.window))
            if not knuth_moore(result, sign * top.score, alpha, beta):
                return trial, _wrong(skeleton, span)
        except Exception as error:
            *_, (_, line) = walk_tb(error.__traceback__)
            reason = f"may raise {type(error).__name__} once its rules are erased"
            if isinstance(error, AssertionError):
                reason = GOES_ON
            return trial, skeleton.refusal(line, reason)
    return None


def _wrong(skeleton: Skeleton, span: Span) -> Refused:
    for number, line in enumerate(skeleton.text.splitlines(), 1):
        if line.strip() == f"if {MAYBE}:":
            return skeleton.refusal(number, "has a test that is right for some rules at most")
    scores = span_text(skeleton, span)
    reason = f"is not right for all rules whose leaves' scores are {scores}"
    return skeleton.refusal(1, reason, looks_wrong=True)


def _position(dice: Random, pool: list[int], side: int, height: int) -> SkeletonPosition:
    if not height:
        return SkeletonPosition(side, (), dice.choice(pool))
    below = (height - 1 if dice.random() < 0.8 else 0 for _ in range(dice.randint(1, 3)))
    children = tuple(_position(dice, pool, -side, rest) for rest in below)
    return SkeletonPosition(side, children, side * max(side * child.score for child in children))
