"""Proves that a Python function meets a claim on every finite game, or says why it cannot."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from plyproof.proofs.claims import Claim, Declined, Place, Refusal
from plyproof.proofs.horn.translation import translate
from plyproof.proofs.invariants.search import search
from plyproof.proofs.logic.clauses import Atom, Goal, Invariants, Measure, System
from plyproof.proofs.logic.games import declarations
from plyproof.proofs.logic.solver import Budget, Solver
from plyproof.proofs.recheck import Obligation, Recheck, progress

EFFORT = 30_000_000  # in z3's units of work


@dataclass(frozen=True)
class Proof:
    claim: Claim
    invariants: Invariants
    measures: dict[Place, list[Measure]]  # why each `while` loop ends
    obligations: tuple[Obligation, ...]

    @property
    def reachable_lines(self) -> frozenset[Place]:
        return frozenset(line for step in self.obligations if step.reachable for line in step.lines)

    def smtlib(self) -> str:
        """A script with two queries for each obligation, each after the answer that it should get."""
        parts = [declarations(self.claim.domain)]
        for step in self.obligations:
            status = "sat" if step.reachable else "unsat"
            parts += [
                f"; {f'{step.place} {step.title}'!a}\n(push 1)\n{step.premises}"
                f"(set-info :status {status})\n(check-sat)\n(assert (not {step.conclusion}))\n"
                "(set-info :status unsat)\n(check-sat)\n(pop 1)"
            ]
        return "\n\n".join(parts) + "\n"


def prove_solver(
    function: Callable[..., object], claim: Claim, *, effort: int = EFFORT
) -> Proof | Refusal:
    """A refusal is no counterexample: the solver may still be right."""
    home, budget = _home(function), Budget(effort)
    try:
        return _prove(translate(function, claim, home, fine=False), claim, budget)
    except Declined as declined:
        refusal = Refusal(declined.place or home, declined.reason)
    if "move" in refusal.reason or "KeyError" in refusal.reason or "None" in refusal.reason:
        try:
            return _prove(translate(function, claim, home, fine=True), claim, budget)
        except Declined:
            pass
    return refusal


def _prove(system: System, claim: Claim, budget: Budget) -> Proof:
    invariants, vocabulary = search(system, claim.domain, Solver(claim.domain, budget))
    recheck = Recheck(invariants, vocabulary, claim.domain, Solver(claim.domain, budget))
    goals = [clause for clause in system.clauses if isinstance(clause.head, Goal)]
    obligations = [recheck.confirm(goal) for goal in goals]
    measures = recheck.measures(system)
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    obligations += map(recheck.confirm, [*progress(system, measures), *rules])
    recheck.require_a_return(system)
    return Proof(claim, invariants, measures, tuple(obligations))


def _home(function: Callable[..., object]) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else Place("solver", 0)
