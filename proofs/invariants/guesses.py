"""The strongest invariant, of a few simple forms, that some sample values all meet.

The forms are bounds, `x <= y`, `x <= max(y, z)` and `x >= min(y, z)`, strict or not, and those
under a guard such as "an optimal move has been tried". Each window contract is of these forms.
A fact is kept as the set of samples that meet it, one bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple, TypeAlias

from plyproof.proofs.invariants.features import Features
from plyproof.proofs.logic.games import CEILING
from plyproof.proofs.logic.terms import FALSE, INF, MINUS_INF, Term, add, eq, le, lt, not_, or_

Pair: TypeAlias = tuple[Term, Term]


class Fact(NamedTuple):
    term: Term
    samples: int


@lru_cache(maxsize=1 << 12)
def _comparisons(left: Term, right: Term) -> Pair:
    return lt(left, right), le(left, right)


class Guess:
    def __init__(self, features: Features, given: list[Term], payoff_range: Pair) -> None:
        self._features, self._given = features, given
        self._levels: list[Term] = [MINUS_INF, *payoff_range, INF]
        self._counts: list[Term] = [MINUS_INF, 0, 1, CEILING, INF]
        units = [features.payoffs + self._levels, *(u + self._counts for u in features.counters)]
        self.numbers = list(dict.fromkeys(term for unit in units for term in unit))
        self.truths = list(dict.fromkeys([*features.facts, *features.guards, *features.outcomes]))
        self.conjuncts: list[Term] = [FALSE]
        self._all = 0
        self._true = dict.fromkeys(self.truths, 0)
        self._at_most = {pair: 0 for unit in units for pair in product(unit, unit)}
        self._gaps = {pair: -1 for unit in features.counters for pair in permutations(unit, 2)}

    def admit(self, sample: Sequence[Fraction | int]) -> None:
        """Weakens the guess, so that it holds of these values of the numbers and the truths."""
        values, bit = dict(zip(self.numbers + self.truths, sample, strict=True)), self._all + 1
        self._all |= bit
        for term in self.truths:
            self._true[term] |= bit if values[term] else 0
        for left, right in self._at_most:
            if values[left] <= values[right]:
                self._at_most[left, right] |= bit
        for (left, right), gap in self._gaps.items():
            self._gaps[left, right] = max(gap, int(values[left] - values[right]))
        settled = (t if s else not_(t) for t, s in self._true.items() if s in (0, self._all))
        parts = [*self._given, *settled, *self._about_counters(), *self._about_payoffs()]
        self.conjuncts = list(dict.fromkeys(parts))

    def _orders(self, left: Term, right: Term) -> list[Fact]:
        """`<` and `<=`, the stronger first."""
        strict, weak = _comparisons(left, right)
        return [
            Fact(strict, self._all & ~self._at_most[right, left]),
            Fact(weak, self._at_most[left, right]),
        ]

    def _first(self, facts: Iterable[Fact], excused: int = 0) -> list[Term]:
        """The first that holds of every sample that is not excused."""
        return next(([fact.term] for fact in facts if fact.samples | excused == self._all), [])

    def _distinct(self, terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
        """One of each set of terms that have always been equal, and the equations."""
        firsts: list[Term] = []
        equations = []
        for term in terms:
            for first in firsts:
                if self._at_most[first, term] & self._at_most[term, first] == self._all:
                    equations.append(eq(first, term))
                    break
            else:
                firsts.append(term)
        return firsts, equations

    def _bounds(self, term: Term, levels: list[Term]) -> list[Term]:
        above = (fact for level in levels for fact in self._orders(term, level))
        below = (fact for level in reversed(levels) for fact in self._orders(level, term))
        return self._first(above) + self._first(below)

    def _about_counters(self) -> Iterator[Term]:
        for unit in self._features.counters:
            counters, equations = self._distinct(unit)
            yield from equations
            for counter in counters:
                yield from self._bounds(counter, self._counts)
            for left, right in permutations(counters, 2):
                if (gap := self._gaps[left, right]) <= 1:
                    yield le(left, add(right, gap))

    def _about_payoffs(self) -> Iterator[Term]:
        (_, _, *payoffs), equations = self._distinct([MINUS_INF, INF, *self._features.payoffs])
        yield from equations
        for payoff in payoffs:
            yield from self._bounds(payoff, self._levels)
        orders = {pair: self._orders(*pair) for pair in permutations(payoffs, 2)}
        for facts in orders.values():
            yield from self._first(facts)
        orders = {pair: self._varying(facts) for pair, facts in orders.items()}
        conditions = self._varying(
            [Fact(not_(guard), self._all & ~self._true[guard]) for guard in self._features.guards]
            + [Fact(outcome, self._true[outcome]) for outcome in self._features.outcomes]
        )
        for condition, facts in product(conditions, orders.values()):
            yield from (or_(condition.term, term) for term in self._first(facts, condition.samples))
        for one, other in combinations(conditions, 2):
            yield from (or_(one.term, term) for term in self._first([other], one.samples))
        for pivot in payoffs:
            rest = [payoff for payoff in payoffs if payoff != pivot]
            for side in ([orders[pivot, x] for x in rest], [orders[x, pivot] for x in rest]):
                for ones, others in combinations(filter(None, side), 2):
                    yield from self._choices(ones, others, conditions)

        for outcome, pivot in self._features.offered:
            if pivot in payoffs and (samples := self._true[outcome]) != self._all:
                rest = [payoff for payoff in payoffs if payoff != pivot]
                sides = [orders[pivot, x] for x in rest], [orders[x, pivot] for x in rest]
                for ones, others in product(*(filter(None, side) for side in sides)):
                    yield from self._excused(ones[-1], others[-1], [Fact(outcome, samples)])

    def _varying(self, facts: list[Fact]) -> list[Fact]:
        return [fact for fact in facts if 0 < fact.samples < self._all]

    def _choices(self, ones: list[Fact], others: list[Fact], conditions: list[Fact]) -> list[Term]:
        """The strongest true disjunctions of a fact from each list, with a condition if need be."""
        found: dict[Term, Term] = {}
        for one in ones:
            for term in self._first(others, one.samples):
                found.setdefault(term, or_(one.term, term))
        return list(found.values()) or self._excused(ones[-1], others[-1], conditions)

    def _excused(self, one: Fact, other: Fact, conditions: list[Fact]) -> list[Term]:
        return [
            or_(condition, one.term, other.term)
            for condition, samples in conditions
            if samples | one.samples | other.samples == self._all
            and self._all not in (samples | one.samples, samples | other.samples)
        ]
