"""Proves that a Python function meets a claim on every finite game, or says why it cannot."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from plyproof.proofs.claims import Budget, Claim, Declined, OutOfBudget, Place, Refusal
from plyproof.proofs.horn.translation import judged_call, translate
from plyproof.proofs.invariants.pruning import pruned
from plyproof.proofs.invariants.search import search
from plyproof.proofs.invariants.units import orders_depths
from plyproof.proofs.logic.clauses import Clause, Goal, Invariants, Measure, System
from plyproof.proofs.logic.games import declarations
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.recheck import Obligation, Recheck, Unconfirmed, all_clauses

EFFORT = 10_000_000
_CLAUSE_COST = 4_000  # for the Python that reads it
_SEARCHES = ("value", "move", "value,move", "move,value")


class Limit(NamedTuple):
    """What keeps a proof from being for all payoffs: a constant, or else where that failed."""

    place: Place | None  # None if it ran out of budget
    constant: int | None


@dataclass(frozen=True)
class Proof:
    claim: Claim
    system: System
    invariants: Invariants
    vocabulary: Invariants  # the terms that the axioms were stated for
    measures: dict[Place, list[Measure]]  # why each `while` loop ends
    obligations: tuple[Obligation, ...]
    reachable_lines: frozenset[Place]  # no run reaches any other
    limit: Limit | None = None

    @property
    def dead_lines(self) -> frozenset[Place]:
        return self.system.lines - self.reachable_lines

    def concise(self) -> "Proof":
        """Takes some more time to drop the parts of the invariants that are not needed."""
        domain, spare = self.claim.domain, Budget(100 * EFFORT)
        clauses = all_clauses(self.system, self.measures)
        solver = Solver(domain, spare, cores=True)
        invariants = pruned(clauses, self.invariants, self.vocabulary, domain, solver)
        recheck = Recheck(invariants, self.vocabulary, domain, Solver(domain, spare))
        return replace(self, invariants=invariants, obligations=(*map(recheck.confirm, clauses),))

    def smtlib(self) -> str:
        """Two queries for each obligation, each with the answer that it should get."""
        parts = [declarations(self.claim.domain)]
        for step in self.obligations:
            status = "sat" if step.reachable else "unsat"
            parts += [
                f"; {f'{step.place} {step.title}'!a}\n(push 1)\n{step.premises}"
                f"(set-info :status {status})\n(check-sat)\n(assert (not {step.conclusion}))\n"
                "(set-info :status unsat)\n(check-sat)\n(pop 1)"
            ]
        return "\n\n".join(parts) + "\n"


@dataclass(frozen=True, kw_only=True)
class FailedStep(Refusal):
    """A clause that does not follow, even from the strongest invariants that were found."""

    clause: Clause
    invariants: Invariants

    @property
    def is_worth_finer_shapes(self) -> bool:
        """They tell what is None, in a table or a move of the root's. They add no arithmetic."""
        return isinstance(self.clause.head, Goal) and self.clause.head.kind == "safety"


class Prover:
    """Attempts at one claim, for several ranges of payoffs. The clauses are the same for all."""

    def __init__(
        self,
        function: Callable[..., object],
        claim: Claim,
        effort: int = EFFORT,
        hasty: bool = True,  # then the invariants of a failed step are unfinished
    ) -> None:
        self.claim, self._effort, self._hasty = claim, effort, hasty
        self._function, self._home = function, _home(function)
        self._systems: dict[int, tuple[System, int]] = {}  # each with the work that it took

    def prove(self, payoffs: tuple[int, int] | None) -> Proof | Refusal:
        """A refusal is no counterexample: the solver may still be right."""
        claim = replace(self.claim, domain=replace(self.claim.domain, payoffs=payoffs))
        budget = Budget(self._effort)
        found = self._attempt(claim, budget, 0)
        for fineness in (1, 2):
            if not (isinstance(found, FailedStep) and found.is_worth_finer_shapes):
                break
            if fineness == 2 and not self._systems[1][0].has_tables:
                break
            finer = self._attempt(claim, budget, fineness)
            if not isinstance(finer, Proof | FailedStep):
                return replace(found, out_of_budget=finer.out_of_budget)
            found = finer
        return found

    def _attempt(self, claim: Claim, budget: Budget, fineness: int) -> Proof | Refusal:
        try:
            return _prove(self._system(fineness, budget), claim, budget, self._hasty)
        except OutOfBudget:
            return Refusal(self._home, "needs more work than the prover was allowed", True)
        except Declined as declined:
            return Refusal(declined.place or self._home, declined.reason)

    @property
    def constants(self) -> dict[int, Place]:
        """The sizes of the solver's constants, as far as an attempt has met them."""
        return {n: at for system, _ in self._systems.values() for n, at in system.constants.items()}

    def fitted(self) -> "Prover":
        """Itself; or, for a table that reuses deeper entries, a prover of the witness rule."""
        claim = self.claim
        if (
            "depth" not in claim.roles.values()
            or claim.domain.chance
            or claim.returns not in _SEARCHES
        ):
            return self
        try:
            if not orders_depths(self._system(0, Budget(self._effort))):
                return self
        except (OutOfBudget, Declined):
            return self
        return Prover(self._function, replace(claim, witnesses=True), self._effort, self._hasty)

    def _system(self, fineness: int, budget: Budget) -> System:
        if fineness not in self._systems:
            own, call = replace(budget), partial(judged_call, self._function)
            system = translate(call, self.claim, self._home, fineness, own)
            self._systems[fineness] = system, budget.left - own.left
        system, work = self._systems[fineness]
        budget.spend(work)
        return system


def prove_solver(
    function: Callable[..., object], claim: Claim, *, effort: int = EFFORT, hasty: bool = True
) -> Proof | Refusal:
    return Prover(function, claim, effort, hasty).prove(claim.domain.payoffs)


def _prove(system: System, claim: Claim, budget: Budget, hasty: bool) -> Proof | FailedStep:
    """The search only proposes. The proof is what the recheck confirms."""
    domain = claim.domain
    budget.spend(_CLAUSE_COST * len(system.clauses))
    invariants, vocabulary = search(system, domain, Solver(domain, budget), hasty)
    recheck = Recheck(invariants, vocabulary, domain, Solver(domain, budget))
    measures = recheck.measures(system)
    try:
        obligations = tuple(map(recheck.confirm, all_clauses(system, measures)))
    except Unconfirmed as unconfirmed:
        return _failed(unconfirmed.clause, invariants)
    lines = recheck.reachable_lines(system, obligations)
    return Proof(claim, system, invariants, vocabulary, measures, obligations, lines)


def _failed(clause: Clause, invariants: Invariants) -> FailedStep:
    head = clause.head
    if isinstance(head, Goal):
        reason, is_doubt = head.risk, head.kind != "subset"
    else:
        reason, is_doubt = f"breaks the invariant of the {head.relation.title}", False
    return FailedStep(clause.place, reason, is_doubt=is_doubt, clause=clause, invariants=invariants)


def _home(function: Callable[..., object]) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else Place("solver", 0)
