"""Puts cases to a subject that judges itself, and that may skip some of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from plyproof.checker.tested.examiner import Examiner
from plyproof.core.cases import Answer, Case, Counterexample
from plyproof.core.settings import Settings
from plyproof.games.generated.arguments import mostly_small, with_arguments
from plyproof.games.generated.sketch import Sketch
from plyproof.harness.isolation.limits import Limit

_SMALL = 12  # nodes, or the size of an integer
_MAX_CALLS = 500_000


@dataclass(frozen=True)
class ClaimExaminer(Examiner):
    """A true claim may take exponential time, as one about the normal form does. So it hangs only
    on a small case. Any other that it does not finish is skipped, and later cases are smaller."""

    _bounds: dict[str, int] = field(default_factory=dict)

    @property
    def chooses_types(self) -> bool:
        return super().chooses_types and not self.settings.claim

    def sketches(self, domain: Settings) -> Iterator[Sketch]:
        games = super().sketches(domain)
        games = mostly_small(games, domain) if domain.claim else games
        for sketch in with_arguments(games, self.takes, domain):
            pairs = zip(self.takes.variables, sketch.arguments, strict=True)
            integers = [number for variable, number in pairs if variable.kind == "int"]
            if not self._bounds or self._is_within(_measures(sketch.unfolded_size(), integers)):
                yield sketch

    def ask(
        self,
        cases: Sequence[Case],
        sizes: Sequence[int],
        record: bool = False,
        meanwhile: Callable[[], object] | None = None,
    ) -> list[Answer]:
        measures = [
            _measures(size, [given for _, given in case.arguments if isinstance(given, int)])
            for case, size in zip(cases, sizes, strict=True)
        ]
        amount = len(cases) if record else len(list(takewhile(self._is_within, measures)))
        if not amount:
            return [Answer(skipped="time")]
        answers = super().ask(cases[:amount], sizes[:amount], record, meanwhile)
        return list(map(self._excused, answers, measures))

    def confirm(self, case: Case) -> Counterexample | None:
        """A case that had to be fitted to the premises must fail again, just as it is reported."""
        if case.loose and (found := super().confirm(case)):
            case = found.answer.fitted or case
        return super().confirm(case._replace(loose=False))

    def _is_within(self, measures: dict[str, int]) -> bool:
        return all(measures[name] <= bound for name, bound in self._bounds.items())

    def _excused(self, answer: Answer, measures: dict[str, int]) -> Answer:
        if not answer.violation or answer.violation.kind != "hang":
            return answer
        name = max(measures, key=measures.__getitem__)
        if not answer.skipped and (measures[name] <= _SMALL or not self.settings.claim):
            return answer
        self._bounds[name] = max(min(measures[name] // 2, self._bounds.get(name, 10**30)), _SMALL)
        return Answer(skipped="time", calls=answer.calls)

    def _limit(self, size: int) -> Limit:
        seconds, calls = super()._limit(size)
        if self.patience == "full" or not self.settings.claim:
            return Limit(seconds, calls)
        return Limit(min(seconds, self.settings.timeout / 5), min(calls, _MAX_CALLS))


def _measures(size: int, integers: Sequence[int]) -> dict[str, int]:
    return {"nodes": size, "integers": max(map(abs, integers), default=0)}
