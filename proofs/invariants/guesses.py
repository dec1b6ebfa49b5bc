"""The strongest invariant, of a few simple forms, that some sample values all meet.

The forms are bounds, `x <= y`, `x <= max(y, z)` and `x >= min(y, z)`, strict or not, and those
under a guard such as "an optimal move has been tried". Each window contract is of these forms.
A fact is kept as the set of samples that meet it, one bit for each.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from plyproof.proofs.invariants.features import Features
from plyproof.proofs.logic.games import CEILING
from plyproof.proofs.logic.terms import FALSE, INF, MINUS_INF, Term, add, eq, le, lt, not_, or_


class Fact(NamedTuple):
    term: Term
    samples: int


class Guess:
    def __init__(
        self, features: Features, given: list[Term], payoff_range: tuple[Term, Term]
    ) -> None:
        low, high = payoff_range
        self._features, self._given = features, given
        self._levels: list[Term] = [MINUS_INF, low, high, INF]
        self._counts: list[Term] = [MINUS_INF, 0, 1, CEILING, INF]
        counters = [term for unit in features.counters for term in unit]
        self.numbers = list(
            dict.fromkeys([*features.payoffs, *counters, *self._levels, *self._counts])
        )
        self.truths = list(dict.fromkeys([*features.facts, *features.guards, *features.outcomes]))
        self._values: dict[Term, list[Fraction | int]] = {t: [] for t in self.numbers + self.truths}
        self._at_most = dict.fromkeys(permutations(self.numbers, 2), 0)
        self._all = 0
        self.conjuncts: list[Term] = [FALSE]

    def admit(self, sample: Sequence[Fraction | int]) -> None:
        """Weakens the guess, so that it holds of these values of the numbers and the truths."""
        bit = self._all + 1
        self._all |= bit
        for values, value in zip(self._values.values(), sample, strict=True):
            values.append(value)
        for pair, (left, right) in zip(
            self._at_most, permutations(sample[: len(self.numbers)], 2), strict=True
        ):
            if left <= right:
                self._at_most[pair] |= bit
        self.conjuncts = list(
            dict.fromkeys([*self._given, *self._about_counters(), *self._about_payoffs()])
        )

    def _orders(self, left: Term, right: Term) -> tuple[Fact, Fact]:
        """`<` and `<=`, the stronger first."""
        if left == right:
            return Fact(lt(left, right), 0), Fact(le(left, right), self._all)
        strict = Fact(lt(left, right), self._all & ~self._at_most[right, left])
        return strict, Fact(le(left, right), self._at_most[left, right])

    def _truth(self, term: Term) -> Fact:
        return Fact(term, sum(int(value) << at for at, value in enumerate(self._values[term])))

    def _first(self, facts: Sequence[Fact], excused: int = 0) -> list[Term]:
        """The first that holds of every sample that is not excused."""
        return next(([f.term] for f in facts if f.samples | excused == self._all), [])

    def _distinct(self, terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
        """One of each set of terms that have always been equal, and the equations."""
        firsts: dict[tuple[Fraction | int, ...], Term] = {}
        pairs = [(firsts.setdefault(tuple(self._values[term]), term), term) for term in terms]
        return list(firsts.values()), [eq(first, term) for first, term in pairs if first != term]

    def _bounds(self, term: Term, levels: list[Term]) -> list[Term]:
        above = [fact for level in levels for fact in self._orders(term, level)]
        below = [fact for level in reversed(levels) for fact in self._orders(level, term)]
        return self._first(above) + self._first(below)

    def _about_counters(self) -> Iterator[Term]:
        for unit in self._features.counters:
            counters, equations = self._distinct(unit)
            yield from equations
            for counter in counters:
                yield from self._bounds(counter, self._counts)
            for left, right in permutations(counters, 2):
                gap = max(
                    a - b for a, b in zip(self._values[left], self._values[right], strict=True)
                )
                if gap <= 1:
                    yield le(left, add(right, int(max(gap, -1))))
        for term in self.truths:
            if (samples := self._truth(term).samples) in (0, self._all):
                yield term if samples else not_(term)

    def _about_payoffs(self) -> Iterator[Term]:
        (_, _, *payoffs), equations = self._distinct([MINUS_INF, INF, *self._features.payoffs])
        yield from equations
        for payoff in payoffs:
            yield from self._bounds(payoff, self._levels)
        orders = {pair: self._orders(*pair) for pair in permutations(payoffs, 2)}
        for both in orders.values():
            yield from self._first(both)
        # What neither always holds nor always fails, with the stronger facts first.
        open_ = {
            pair: [fact for fact in facts if 0 < fact.samples < self._all]
            for pair, facts in orders.items()
        }
        guards = [self._truth(term) for term in self._features.guards]
        outcomes = [self._truth(term) for term in self._features.outcomes]
        excuses = [Fact(not_(term), self._all & ~samples) for term, samples in guards] + outcomes
        excuses = [excuse for excuse in excuses if 0 < excuse.samples < self._all]
        for excuse in excuses:
            for facts in open_.values():
                yield from (or_(excuse.term, term) for term in self._first(facts, excuse.samples))
        for one, other in combinations(excuses, 2):
            if one.samples | other.samples == self._all:
                yield or_(one.term, other.term)
        for pivot in payoffs:
            others = [payoff for payoff in payoffs if payoff != pivot]
            for side in ([open_[pivot, o] for o in others], [open_[o, pivot] for o in others]):
                for ones, others_ in combinations(filter(None, side), 2):
                    yield from self._choices(ones, others_, excuses)

    def _choices(self, ones: list[Fact], others: list[Fact], excuses: list[Fact]) -> Iterator[Term]:
        """The disjunctions of one fact from each list that hold, and that say something new."""
        everything = self._all
        found: list[Term] = []
        for one in ones:
            for term in self._first(others, one.samples):
                if term not in found:
                    found.append(term)
                    yield or_(one.term, term)
        if found:
            return
        one, other = ones[-1], others[-1]
        for excuse, samples in excuses:
            needs_both = everything not in (samples | one.samples, samples | other.samples)
            if needs_both and samples | one.samples | other.samples == everything:
                yield or_(excuse, one.term, other.term)
