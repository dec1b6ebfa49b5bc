"""Proves that a Python function meets a claim on every finite game, or says why it cannot."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from plyproof.proofs.claims import Budget, Claim, Declined, OutOfBudget, Place, Refusal
from plyproof.proofs.horn.translation import translate
from plyproof.proofs.invariants.pruning import pruned
from plyproof.proofs.invariants.search import search
from plyproof.proofs.logic.clauses import Atom, Goal, Invariants, Measure, System
from plyproof.proofs.logic.games import declarations
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.recheck import Obligation, Recheck, progress

EFFORT = 8_000_000
OUT_OF_BUDGET = "needs more work than the prover was allowed"
_CURED_BY_FINER_SHAPES = ("the move", "a move that", "KeyError", "None")


@dataclass(frozen=True)
class Proof:
    claim: Claim
    invariants: Invariants
    measures: dict[Place, list[Measure]]  # why each `while` loop ends
    obligations: tuple[Obligation, ...]
    orders_moves: bool  # so it holds of the games whose moves have an order

    @property
    def reachable_lines(self) -> frozenset[Place]:
        return frozenset(line for step in self.obligations if step.reachable for line in step.lines)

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


def prove_solver(
    function: Callable[..., object], claim: Claim, *, effort: int = EFFORT, concise: bool = False
) -> Proof | Refusal:
    """A refusal is no counterexample: the solver may still be right.

    `concise` takes some more time to drop the parts of the invariants that are not needed.
    """
    home, budget, refusals = _home(function), Budget(effort), []
    for fine in (False, True):
        try:
            return _prove(translate(function, claim, home, fine, budget), claim, budget, concise)
        except OutOfBudget:
            return Refusal(home, OUT_OF_BUDGET)
        except Declined as declined:
            refusals.append(Refusal(declined.place or home, declined.reason))
            if not any(word in declined.reason for word in _CURED_BY_FINER_SHAPES):
                break
    return refusals[-1]


def _prove(system: System, claim: Claim, budget: Budget, concise: bool) -> Proof:
    domain = claim.domain
    invariants, vocabulary = search(system, domain, Solver(domain, budget))
    recheck = Recheck(invariants, vocabulary, domain, Solver(domain, budget))
    goals = [clause for clause in system.clauses if isinstance(clause.head, Goal)]
    obligations = list(map(recheck.confirm, goals))
    measures = recheck.measures(system)
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    rest = [*progress(system, measures), *rules]
    obligations += map(recheck.confirm, rest)
    recheck.require_a_return(system)
    if concise:
        spare = Budget(100 * EFFORT)
        invariants = pruned(
            goals + rest, invariants, vocabulary, domain, Solver(domain, spare, True)
        )
        recheck = Recheck(invariants, vocabulary, domain, Solver(domain, spare))
        obligations = list(map(recheck.confirm, goals + rest))
    return Proof(claim, invariants, measures, tuple(obligations), system.orders_moves)


def _home(function: Callable[..., object]) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else Place("solver", 0)
