"""Whether a skeleton can do what one call of the real search was seen to do."""

from collections.abc import Callable, Hashable
from itertools import groupby
from typing import Any, NamedTuple

from plyproof.programs.erasing.skeleton import Skeleton
from plyproof.programs.erasing.solver import Positions, Roles, SkeletonPosition, load
from plyproof.spec.game import MAX, MIN, Payoff

_MAX_GUESSES = 2_000

Window = tuple[Payoff, Payoff]


class StubbedCall(NamedTuple):
    """A call for one move, and the score that it was answered with."""

    function: str
    position: Hashable
    window: Window | None
    score: Payoff


class StubbedRun(NamedTuple):
    window: Window
    visits: list[StubbedCall]
    result: Payoff | None


def sides_that_match(
    skeleton: Skeleton, roles: Roles, entry: str, moves: list[Hashable], runs: list[StubbedRun]
) -> set[int]:
    """`moves` are the positions that it visits when nothing is cut off."""
    replay = _Replay(skeleton, roles, entry)
    # Two visits in a row are two moves with one result, or one move that is searched again.
    readings = dict.fromkeys([tuple(moves), tuple(position for position, _ in groupby(moves))])
    own = [side for side, name in ((MAX, roles.of_max), (MIN, roles.of_min)) if name == entry]
    return {
        side
        for side in own
        if any(all(replay.can(side, reading, run) for run in runs) for reading in readings)
    }


class _Differs(Exception):
    pass


class _Replay:
    def __init__(self, skeleton: Skeleton, roles: Roles, entry: str) -> None:
        self._skeleton, self._entry = skeleton, entry
        self._answers: list[bool] = []  # to each `maybe()`
        self._asked = 0
        self._moves: tuple[Hashable, ...] = ()
        self._pending: list[StubbedCall] = []
        space = load(skeleton, roles, self._maybe)
        self._function = space[f"{entry}_search"]
        self._leaf = {name: space[f"{name}_search"] for name in skeleton.bounds}
        space["score"] = lambda game, state: state.score
        for name in skeleton.bounds:
            space[f"{name}_search"] = self._stub(name)

    def can(self, side: int, moves: tuple[Hashable, ...], run: StubbedRun) -> bool:
        """Tries the answers to `maybe()` depth first."""
        children = tuple(SkeletonPosition(-side, (), place) for place in range(len(moves)))
        edges = dict(zip(self._skeleton.conventions.window or (), run.window, strict=False))
        bounds = [edges[name] for name in self._skeleton.bounds[self._entry]]
        key = self._skeleton.conventions.key
        self._answers, self._moves = [], moves
        for _ in range(_MAX_GUESSES):
            self._asked, self._pending = 0, run.visits[::-1]
            try:
                result = self._function(Positions(), SkeletonPosition(side, children), *bounds)
                if not self._pending and run.result == (result if key is None else result[key]):
                    return True
            except (_Differs, TypeError, LookupError, ValueError, NameError, AttributeError):
                pass
            del self._answers[self._asked :]
            while self._answers and self._answers[-1]:
                self._answers.pop()
            if not self._answers:
                break
            self._answers[-1] = True
        return False

    def _maybe(self) -> bool:
        self._asked += 1
        self._answers += [False] * (self._asked - len(self._answers))
        return self._answers[self._asked - 1]

    def _stub(self, name: str) -> Callable[..., Any]:
        def visit(game: Positions, state: SkeletonPosition, *bounds: Payoff) -> Any:
            if state.children or not self._pending:
                raise _Differs
            seen = self._pending.pop()
            edges = dict(zip(self._skeleton.bounds[name], bounds, strict=True))
            window = tuple(edges[edge] for edge in self._skeleton.conventions.window or ()) or None
            if (name, self._moves[int(state.score)], window) != seen[:3]:
                raise _Differs
            return self._leaf[name](game, state._replace(score=seen.score), *bounds)

        return visit
