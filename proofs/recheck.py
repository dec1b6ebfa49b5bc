"""Stage 4: confirms each clause by itself, in a fresh solver. Only this makes a proof."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plyproof.proofs.claims import Declined, Domain, Place
from plyproof.proofs.logic.clauses import Atom, Clause, Goal, Invariants, Lap, Measure, System
from plyproof.proofs.logic.obligations import instance, premises
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.logic.terms import FALSE, Term, and_, or_, smtlib


@dataclass(frozen=True)
class Obligation:
    """Two pieces of SMT-LIB. The premises imply the conclusion."""

    title: str
    place: Place
    premises: str
    conclusion: str
    reachable: bool  # the premises are satisfiable; if not, no run takes this path
    lines: frozenset[Place]


class Unconfirmed(Exception):
    """The clause does not follow from the invariants."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause


class Recheck:
    def __init__(
        self, invariants: Invariants, vocabulary: Invariants, domain: Domain, solver: Solver
    ) -> None:
        self._invariants, self._vocabulary = invariants, vocabulary
        self._domain, self._solver = domain, solver

    def premises(self, clause: Clause) -> str:
        known = (f"(assert {self._invariant(atom)})\n" for atom in clause.atoms)
        return premises(clause, self._vocabulary, self._domain) + "".join(known)

    def _invariant(self, atom: Atom) -> str:
        return instance(atom, and_(*self._invariants[atom.relation]))

    def _is_dead(self, clause: Clause) -> bool:
        """Whether False is among its premises."""
        return any(FALSE in self._invariants[atom.relation] for atom in clause.atoms)

    def _holds(self, clause: Clause, goal: Term) -> bool:
        if self._is_dead(clause):
            return True
        text = self.premises(clause._replace(head=Goal(goal, "")))
        return not self._solver.allows(f"{text}(assert (not {smtlib(goal)}))")

    def confirm(self, clause: Clause) -> Obligation:
        head = clause.head
        title = (
            head.relation.title if isinstance(head, Atom) else f"it is false that it {head.risk}"
        )
        if self._is_dead(clause):
            return Obligation(title, clause.place, "(assert false)\n", "false", False, clause.lines)
        text = self.premises(clause)
        conclusion = self._invariant(head) if isinstance(head, Atom) else smtlib(head.term)
        with self._solver.scope(text):
            reachable = self._solver.satisfiable()
            if reachable and self._solver.allows(f"(assert (not {conclusion}))"):
                raise Unconfirmed(clause)
        return Obligation(title, clause.place, text, conclusion, reachable, clause.lines)

    def measures(self, system: System) -> dict[Place, list[Measure]]:
        """For each `while` loop, the variables that no lap moves the wrong way."""
        laps: defaultdict[Place, list[Lap]] = defaultdict(list)
        for lap in system.laps:
            laps[lap.clause.place].append(lap)
        return {
            place: [
                measure
                for measure in dict.fromkeys(measure for lap in group for measure in lap.holds)
                if all(self._holds(lap.clause, lap.holds.get(measure, FALSE)) for lap in group)
            ]
            for place, group in laps.items()
        }

    def reachable_lines(self, system: System, steps: Iterable[Obligation]) -> frozenset[Place]:
        """Every path ends in a clause, a detour or a return. At least one must return."""
        lines, returns = {line for step in steps if step.reachable for line in step.lines}, False
        for ending in system.endings:
            if not (returns and ending.lines <= lines) and self._allows(ending):
                lines, returns = lines | ending.lines, True
        for detour in system.detours:
            if not detour.lines <= lines and self._allows(detour):
                lines |= detour.lines
        if not returns:
            raise Declined("has no path that returns, so a proof would be empty")
        return frozenset(lines)

    def _allows(self, clause: Clause) -> bool:
        return not self._is_dead(clause) and self._solver.allows(self.premises(clause))


def all_clauses(system: System, measures: dict[Place, list[Measure]]) -> list[Clause]:
    """The clearest reasons come first: what is outside the subset, and then the other goals."""
    goals = [clause for clause in system.clauses if isinstance(clause.head, Goal)]
    goals.sort(key=lambda clause: not isinstance(clause.head, Goal) or clause.head.kind != "subset")
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    return [*goals, *_progress(system, measures), *rules]


def _progress(system: System, measures: dict[Place, list[Measure]]) -> Iterator[Clause]:
    """On each lap, none of the loop's measures loses and one of them gains."""
    for clause, holds, gains in system.laps:
        chosen = measures[clause.place]
        gain = or_(*(gains.get(measure, FALSE) for measure in chosen))
        goal = and_(*(holds.get(measure, FALSE) for measure in chosen), gain)
        yield clause._replace(head=Goal(goal, "may go round this loop for ever"))
