"""Finds the widest range of payoffs that a solver can be proved for. It only picks what to try."""

from dataclasses import replace
from functools import cache

from plyproof.proofs.claims import Place, Refusal
from plyproof.proofs.invariants.search import is_decisive
from plyproof.proofs.prover import FailedStep, Limit, Proof, Prover

_CONSTANTS_TRIED = 3
_LEEWAY = 30  # for a bound that is worked out from constants, such as 40 * 30


def widest_proof(prover: Prover) -> Proof | Refusal:
    """All payoffs, or else up to a constant that stands for infinity, or else the claim's own."""
    unbounded, declared = prover.prove(None), prover.claim.domain.payoffs
    if isinstance(unbounded, Proof) or declared is None:
        return unbounded
    reach, constants = max(map(abs, declared)), prover.constants
    is_plain = not isinstance(unbounded, FailedStep) or is_decisive(unbounded.clause)
    if is_plain and not _may_rely_on(declared, constants):
        return unbounded
    # A move is found by a strict comparison, so for that the constant itself is out of reach.
    margins = (0, 1) if prover.claim.returns == "value" else (1, 0)
    guesses = [
        ((margin - constant, constant - margin), Limit(constants[constant], constant))
        for constant in sorted(constants, reverse=True)[:_CONSTANTS_TRIED]
        for margin in margins
        if constant - margin >= reach
    ]
    failure = Limit(None if unbounded.out_of_budget else unbounded.place, None)
    prove = cache(prover.prove)
    for payoffs, limit in [*guesses, (declared, failure)]:
        if isinstance(found := prove(payoffs), Proof):
            return replace(found, limit=limit)
        if not isinstance(found := prove(declared), Proof):  # then no wider range is worth trying
            break
    return found


def _may_rely_on(payoffs: tuple[int, int], constants: dict[int, Place]) -> bool:
    """Whether the range could matter. It cannot if every constant lies well inside it."""
    return max(constants, default=0) * _LEEWAY + _LEEWAY >= min(-payoffs[0], payoffs[1])
