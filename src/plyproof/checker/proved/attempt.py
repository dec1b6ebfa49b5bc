"""Puts a described solver to the prover. This runs in a process that never holds users' code."""

import gc
from time import process_time
from typing import Any, cast

from plyproof.checker.proved.as_written import impostor
from plyproof.checker.proved.replica import replica
from plyproof.checker.proved.result import Attempt
from plyproof.checker.proved.snapshot import Description
from plyproof.core.domain import draw_payoff, starters
from plyproof.core.grounds import Grounds, PayoffLimit
from plyproof.core.settings import Settings
from plyproof.core.sources import is_foreign
from plyproof.proofs.claims import Claim, Domain, Role
from plyproof.proofs.prover import EFFORT, Proof, Prover
from plyproof.proofs.ranges import widest_proof
from plyproof.proofs.writing.document import written
from plyproof.proofs.writing.formulas import invariant_lines

_RARELY = 200_000  # objects between collections: a proof makes many, and few cycles
_USUAL = 8 * EFFORT
_PATIENCE = 4  # times that, when it is a proof that is asked for


def attempt_proof(
    solver: Description,
    address: str,
    settings: Settings,
    explain: bool = False,
    write: bool = False,
) -> Attempt:
    if reason := _out_of_reach(solver, settings):
        return Attempt(reason=reason)
    began = process_time()
    gc.set_threshold(_RARELY)
    patient = explain or settings.require == "proved"
    function, constants = replica(solver.snapshot)
    if name := impostor(function, address):
        return Attempt(reason=f"`{name}` is not the function that its file defines")
    claim = claim_of(solver.roles, constants, settings)
    effort = _PATIENCE * _USUAL if patient else _USUAL
    found = widest_proof(Prover(function, claim, effort, hasty=not write).fitted())
    if not isinstance(found, Proof):
        hint = "; --require proved allows more" * (found.out_of_budget and not patient)
        attempt = Attempt(None, f"{found}{hint}", (*found.place,), seconds=process_time() - began)
        return attempt._replace(written=written(found) if write else ())
    attempt = Attempt(_grounds(found), obligations=len(found.obligations))
    if explain:
        found = found.concise()
        attempt = attempt._replace(invariants=tuple(invariant_lines(found)), smtlib=found.smtlib())
    return attempt._replace(seconds=process_time() - began, written=written(found) if write else ())


def _grounds(proof: Proof) -> Grounds:
    limit, payoffs = proof.limit, proof.claim.domain.payoffs
    return Grounds(
        limit and payoffs and PayoffLimit(payoffs, limit.place and (*limit.place,), limit.constant),
        proof.system.orders_moves,
        tuple((*place,) for place in sorted(proof.dead_lines) if is_foreign(place.file)),
        tuple((*place,) for place in sorted(proof.system.time_limits)),
        proof.system.copies_states,
    )


def claim_of(roles: dict[str, str], constants: dict[str, object], settings: Settings) -> Claim:
    """Where the prover's domain is not just the declared one, it is wider."""
    has_chance = settings.chance != "none"
    numbers = "fractions" if has_chance else settings.numbers
    return Claim(
        roles=cast(dict[str, Role], roles),
        constants=constants,
        returns=cast(Any, "truth" if settings.claim else settings.returns or "value"),
        view="max" if settings.view == "max" else "mover",
        window=settings.window,
        domain=Domain(
            payoffs=settings.payoffs,
            numbers="floats" if _has_half_draws(settings) else numbers,
            starters=starters(settings),
            alternating=settings.turns == "alternate",
            chance=has_chance,
            last_mover_wins=settings.last_mover_wins,
            fresh_states=settings.keep == "nothing",
        ),
    )


def _has_half_draws(settings: Settings) -> bool:
    return settings.three_outcomes and draw_payoff(settings) % 1 != 0


def _out_of_reach(solver: Description, settings: Settings) -> str:
    default = Settings()
    if settings.against:
        return "the prover holds one solver to the spec, and compares no two"
    if settings.returns == "wins,move" or (settings.is_yes_or_no and draw_payoff(settings)):
        return "the prover takes a yes-or-no search only with no move, and where a draw pays 0"
    if settings.adapter:
        return "the prover reads only native solvers, not those behind an adapter"
    if settings.chance != "none":
        if settings.claim or settings.numbers == "floats" or _has_half_draws(settings):
            return "with chance, the prover takes only a solver, and only exact payoffs"
        if "depth" in solver.roles.values() and settings.chance_depth != "ply":
            return f"the prover does not model --chance-depth {settings.chance_depth}"
    if solver.is_method:
        return "the prover starts at a function: check one that makes the instance and calls this"
    for name in ("distance", "must_prune", "plies_per_depth"):
        if getattr(settings, name) != getattr(default, name):
            return f"the prover does not model --{name.replace('_', '-')}"
    if settings.keep != "nothing" and "table" in solver.roles.values():
        return "the prover does not model a table that is kept between searches"
    return ""
