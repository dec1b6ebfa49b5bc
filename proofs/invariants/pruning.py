"""Keeps only the parts of the invariants that the goals depend on, so that they can be read."""

from collections import deque

from plyproof.proofs.claims import Domain
from plyproof.proofs.logic.clauses import Atom, Clause, Invariants, Relation
from plyproof.proofs.logic.obligations import instance, premises
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.logic.terms import FALSE, Term, and_, smtlib


def pruned(
    clauses: list[Clause], found: Invariants, vocabulary: Invariants, domain: Domain, solver: Solver
) -> Invariants:
    """Works back from the goals, by the unsatisfiable core of each clause."""
    solver.send("(set-option :smt.core.minimize true)")
    needed: dict[Relation, dict[Term, None]] = {
        relation: dict.fromkeys(parts if parts == [FALSE] else ())
        for relation, parts in found.items()
    }
    pending = deque(range(len(clauses)))
    while pending:
        clause = clauses[pending.popleft()]
        head = clause.head
        goal = (
            instance(head, and_(*needed[head.relation]))
            if isinstance(head, Atom)
            else smtlib(head.term)
        )
        kept = (instance(atom, and_(*needed[atom.relation])) for atom in clause.atoms)
        text = premises(clause, vocabulary, domain) + "".join(f"(assert {fact})" for fact in kept)
        with solver.scope(f"{text}(assert (not {goal}))"):
            if not solver.satisfiable():
                continue
            spare = [(atom, part) for atom in clause.atoms for part in found[atom.relation]]
            solver.send(
                "".join(f"(assert (! {instance(*s)} :named c{n}))" for n, s in enumerate(spare))
            )
            if solver.satisfiable():
                return found
            core = [
                spare[int(name[1:])]
                for name in solver.send("(get-unsat-core)").strip("()\n").split()
            ]
        for atom, part in core:
            needed[atom.relation][part] = None
        grown = {atom.relation for atom, _ in core}
        for number, other in enumerate(clauses):
            if (
                isinstance(other.head, Atom)
                and other.head.relation in grown
                and number not in pending
            ):
                pending.append(number)
    return {
        relation: [p for p in parts if p in needed[relation]] for relation, parts in found.items()
    }
