"""Puts cases to one solver, and judges what comes back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import isclose
from statistics import median_low
from typing import Literal, NamedTuple, Self, TypeAlias

import msgspec

from plyproof.core.cases import Answer, Case, Counterexample, Takes, Violation
from plyproof.core.domain import as_payoff, draw_payoff, why_outside
from plyproof.core.errors import UsageError
from plyproof.core.graph import height_and_size
from plyproof.core.judge import describe, judge
from plyproof.core.settings import Settings
from plyproof.core.text import number
from plyproof.core.truth import Truth
from plyproof.games.generated.sketch import Node, Sketch
from plyproof.games.generated.stream import stream
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.runners import AskOptions, Runner
from plyproof.harness.runners.python import PythonRunner
from plyproof.spec.game import Payoff

# A search is cut off early at first; only one that outlasts the `full` limit is called a hang.
Patience: TypeAlias = Literal["hasty", "brisk", "full"]

_SLOW_PACE = 0.0004  # hundreds of times what Python takes


class Suspect(NamedTuple):
    """A failure that has yet to be shrunk and confirmed."""

    sketch: Sketch
    violation: Violation


@dataclass(frozen=True)
class Examiner:
    runner: Runner
    settings: Settings
    takes: Takes
    patience: Patience = "brisk"
    isolated: bool = False  # each case gets a fresh process
    pace: float = 0.0  # the seconds that it has been taking for each call to the game
    _line_scores: dict[object, Payoff | None] = field(default_factory=dict)

    @property
    def can_fork(self) -> bool:
        """Whether a fresh process is cheap."""
        return isinstance(self.runner, PythonRunner)

    @property
    def chooses_types(self) -> bool:
        """Whether states and moves may be of any type. An adapter or a command has its own."""
        return self.can_fork and not self.settings.adapter and self.settings.types == "any"

    @property
    def is_slow(self) -> bool:
        return self.pace > _SLOW_PACE * (10 if self.isolated else 1)  # a fork starts slowly

    def under(self, **options: object) -> Self:
        """The same solver, with other settings."""
        settings = msgspec.structs.replace(self.settings, **options)
        return replace(self, settings=settings, _line_scores={})

    def sketches(self, domain: Settings) -> Iterator[Sketch]:
        """The cases to test it on."""
        return stream(domain)

    def ask(
        self,
        cases: Sequence[Case],
        sizes: Sequence[int],
        record: bool = False,
        meanwhile: Callable[[], object] | None = None,
    ) -> list[Answer]:
        """An answer to each of the first few cases, given their sizes as trees."""
        options = AskOptions(record, self.isolated, meanwhile)
        return self.runner.ask(cases, list(map(self._limit, sizes)), self.settings, options)

    def answer(self, case: Case, record: bool = False) -> Answer:
        size = sum(height_and_size(game)[1] for game in (*case.earlier, case.game))
        return self.ask([case], [size], record)[0]

    def fails(self, case: Case) -> bool:
        """Whether the case is in the domain, and is answered wrongly."""
        return not why_outside(case, self.settings) and bool(self.judge(case, self.answer(case)))

    def examine(
        self, sketches: Sequence[Sketch], meanwhile: Callable[[], object] | None = None
    ) -> Iterator[tuple[Sketch, Answer, Violation | None]]:
        """The verdict on each sketch in turn."""
        cases = [sketch.case(self.takes, self.settings) for sketch in sketches]
        sizes = [sketch.unfolded_size() for sketch in sketches]
        done = 0
        while done < len(cases):
            for answer in self.ask(cases[done:], sizes[done:], meanwhile=meanwhile):
                yield sketches[done], answer, self.judge(cases[done], answer)
                done += 1

    def first_suspect(self, sketches: Sequence[Sketch], hangs: bool = True) -> Suspect | None:
        """The first that fails. Hangs count only if `hangs`."""
        for sketch, _, violation in self.examine(sketches):
            if violation and (hangs or violation.kind != "hang"):
                return Suspect(sketch, violation)
        return None

    def first_failing(self, sketches: Iterable[Sketch], hangs: bool) -> Sketch | None:
        """The first that is in the domain and fails."""
        inside = (
            sketch
            for sketch in sketches
            if not why_outside(sketch.case(self.takes, self.settings), self.settings)
        )
        size = 2
        while batch := list(islice(inside, size := min(2 * size, 32))):
            if suspect := self.first_suspect(batch, hangs):
                return suspect.sketch
        return None

    def confirm(self, case: Case) -> Counterexample | None:
        """Runs one case in a fresh process, under the full limits. No failure is reported unless
        it has happened here."""
        self.runner.stop()
        patient = replace(self, patience="full", isolated=False, _line_scores={})
        answer = patient.answer(case, record=True)
        violation = patient.judge(case, answer)
        if self.isolated or not violation:  # a fork is fresh only if its worker is unused
            self.runner.stop()
        if violation and answer.doubt:
            raise UsageError(answer.doubt)
        return Counterexample(case, answer, violation, self.settings) if violation else None

    def score_of_line(
        self, mover: int, plies: int, payoff: Payoff, depth: int | None
    ) -> Payoff | None:
        """The solver's value for a game of forced moves that ends in `payoff`."""
        key = (mover, plies, payoff, depth)
        if key not in self._line_scores:
            draw = draw_payoff(self.settings)
            nodes = [Node(mover * (-1) ** ply, draw, (ply + 1,)) for ply in range(plies)]
            line = Sketch((*nodes, Node(mover * (-1) ** plies, payoff, ())), depth or 1)
            case = line.case(self.takes, self.settings)._replace(earlier=())
            self._line_scores[key] = self.ask([case], [plies])[0].value
        return self._line_scores[key]

    def _limit(self, size: int) -> Limit:
        seconds, size = self.settings.timeout, size + 10
        expected = 2 * size * self.pace if self.is_slow else 0
        if self.patience == "full":
            return Limit(seconds * (1 + size // 1000) + 10 * expected, 200_000 * size)
        share = 25 if self.patience == "hasty" else 1
        return Limit(seconds / share + 2 * expected, min(3_000 * size, 2_000_000))

    def judge(self, case: Case, answer: Answer) -> Violation | None:
        violation = judge(case, answer, self.settings)
        timed = self.settings.distance == "quick-wins" and not (
            self.settings.judges_itself or self.settings.is_yes_or_no
        )
        if not violation and timed and answer.value:
            return self._judge_distance(case, answer.value)
        return violation

    def _judge_distance(self, case: Case, score: Payoff) -> Violation | None:
        """A win must score what the solver itself gives a forced line of the same length."""
        truth, mover = Truth(case, self.settings), case.mover
        rank, *others = truth.at_start()
        if others or not rank or self.settings.turns != "alternate":
            return None
        end = as_payoff(self.settings.payoffs[rank > 0], self.settings)
        expected = self.score_of_line(mover, truth.plies_to_end(rank), end, case.depth)
        if expected is None or isclose(score, expected, rel_tol=1e-12):
            return None
        return Violation(
            "wrong-value",
            f"It scored {describe([rank], truth, self.settings)} as {number(score)}, but gives "
            f"{number(expected)} when the same win comes by forced moves.",
        )


def pace_of(answers: Iterable[Answer]) -> float:
    """The median, which a busy machine hardly moves."""
    return median_low(answer.seconds / (answer.calls + 1) for answer in answers)
