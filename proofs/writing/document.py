"""A proof as an induction. Each case is an obligation, and each statement a premise of it."""

import inspect
import linecache
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from plyproof.proofs.claims import Place, Refusal
from plyproof.proofs.logic.clauses import Atom, Clause
from plyproof.proofs.logic.terms import FALSE, TRUE
from plyproof.proofs.prover import FailedStep, Proof
from plyproof.proofs.recheck import all_clauses
from plyproof.proofs.writing.arguments import Arguer, known
from plyproof.proofs.writing.blocks import Block, Row
from plyproof.proofs.writing.cases import Claims, title
from plyproof.proofs.writing.formulas import progress
from plyproof.spec import contracts

Rows = tuple[Row, ...]
_HEAD = ("", "Statement", "Reason")
_METHOD = (
    "These claims are proved together. A path may assume an H of each recursive call that it "
    "makes, as that call is nearer the end. A P holds at each call, an L after each lap of its "
    "loop, and a T of all that its table or list is ever given. False means that no run gets there."
)
_PARTS = {
    "base": ("Base case", "These paths return without a recursive call."),
    "step": ("Inductive step", "Each path keeps the claims, given that its recursive calls do."),
    "safe": ("The search ends, and nothing goes wrong", "These justify the induction."),
    "end": ("Conclusion", "The claims give the theorem, for the first call."),
}
_NOTATION = {
    "value(": (
        "value(s), value(s, d)",
        "the minimax value from Max's view; in full, or at depth d",
    ),
    "evaluate(": ("evaluate(s)", "the evaluation of s, which is its payoff if the game is over"),
    "to_move(": ("to_move(s)", "1 where Max moves, and -1 where Min does"),
    "height(": ("height(s)", "the length of the longest play from s"),
    "best_index(": ("best_index(s)", "the index of an optimal move"),
    "least(": ("least(s, d), most(s, d)", "the ends of the set of witnesses of s at depth d"),
    "offers(": ("offers(s, d, x)", "x is a witness of a child of s, or of s if a search may stop"),
    "safest(": ("safest(s, d)", "the index of a move whose worst witness is the best"),
    "horizon(": ("horizon(s)", "the greatest depth that s may be searched to"),
    "cursor": ("cursor", "the index of the last item that the loop has taken"),
    "top": ("best, top", "within max() or min(): the best item so far, and its key"),
    "start": ("start", "the first position; or where the rest of a list begins"),
    "entry": ("key, entry", "a key and an entry that a table or a list may hold"),
    "old(": ("old(x)", "x as the function was given it"),
    "'": ("x'", "the next value of x, or another of that name"),
    "result1": ("result1, result2", "what the first and the second call on the path return"),
    "pick(": ("pick(order, i)", "the index that comes in place i of a sorted or shuffled order"),
    "place(": ("place(order, j)", "the place that index j has in that order"),
    "ceiling": ("ceiling", "a finite number above every payoff, depth and count of moves"),
}


def written(found: Proof | Refusal) -> tuple[Block, ...]:
    """All that follows the statement of the theorem."""
    if isinstance(found, Proof):
        code, body = found.system.lines, [*_proof(found)]
    elif isinstance(found, FailedStep):
        code, body = found.clause.lines, [*_failure(found)]
    else:
        return Block("section", "No proof"), Block(
            "paragraph", "The prover gave up before any one step failed."
        )
    shown = " ".join(row[1] for block in body for row in block.rows)
    rows = [("", *entry) for word, entry in _NOTATION.items() if word in shown]
    notation = Block("section", "Notation"), Block("table", rows=(("", "Term", "Means"), *rows))
    return *_listing(code), *(notation if rows else ()), *body


def _listing(lines: Iterable[Place]) -> Iterator[Block]:
    """The functions that hold these lines."""
    own = sorted(place for place in lines if place.file != contracts.__file__)
    for file, places in groupby(own, key=lambda place: place.file):
        source, shown = ["", *linecache.getlines(file)], set[int]()
        for _, line in places:
            if line not in shown:
                heads = (n for n in range(line, 0, -1) if source[n].lstrip().startswith("def "))
                spans = (range(n, n + len(inspect.getblock(source[n:]))) for n in heads)
                shown.update(next((span for span in spans if line in span), [line]))
        text = "\n".join(f"{n:>4}  {source[n].expandtabs()}".rstrip() for n in sorted(shown))
        yield from (Block("section", f"The code, from {Path(file).name}"), Block("code", text))


def _proof(proof: Proof) -> Iterator[Block]:
    claims = Claims(proof.invariants)
    if listed := tuple(claims.listed()):
        yield from (Block("section", "Induction hypothesis"), Block("paragraph", _METHOD))
        yield Block("table", rows=(("", "Claim", "Holds at"), *listed))
    parts: dict[str, list[Block]] = {part: [] for part in _PARTS}
    cases = _cases(proof, claims)
    for (part, _, rows), clauses in cases.items():
        first, *others = clauses.values()
        heading = title(first, plain=any(title(other) != title(first) for other in others))
        numbers = f"obligation{'s' * bool(others)} {', '.join(map(str, clauses))}"
        parts[part] += Block("case", f"{heading} ({numbers})"), Block("table", rows=(_HEAD, *rows))
    for place, measures in proof.measures.items():
        parts["safe"] += [Block("paragraph", f"The loop at {place} ends: {progress(measures)}.")]
    for part, (heading, lead) in _PARTS.items():
        if parts[part]:
            yield from (Block("section", heading), Block("paragraph", lead), *parts[part])
    total, shown = len(proof.obligations), sum(map(len, cases.values()))
    yield Block(
        "paragraph",
        f"Of the {total} obligations that z3 confirmed, {shown} are shown above. Any other has "
        "nothing to establish, or is on a path that no run takes. Q.E.D.",
    )


def _cases(proof: Proof, claims: Claims) -> dict[tuple[str, str, Rows], dict[int, Clause]]:
    """The clauses by their numbers, with those that read alike together."""
    arguer = Arguer(proof.invariants, proof.vocabulary, proof.claim.domain)
    clauses = all_clauses(proof.system, proof.measures)
    cases: dict[tuple[str, str, Rows], dict[int, Clause]] = {}
    for number, (clause, step) in enumerate(zip(clauses, proof.obligations, strict=True), 1):
        conclusion = claims.conclusion(clause)
        is_dead = any(proof.invariants[atom.relation] == [FALSE] for atom in clause.atoms)
        is_rule = isinstance(clause.head, Atom)
        if conclusion != TRUE and (step.reachable or not (is_rule or is_dead)):
            rows = claims.rows(clause, arguer.argument(clause, conclusion), shown=True)
            cases.setdefault((_part(clause), title(clause, plain=True), rows), {})[number] = clause
    return cases


def _part(clause: Clause) -> str:
    head, kinds = clause.head, {atom.relation.kind for atom in clause.atoms}
    if not isinstance(head, Atom):
        return "safe" if clause.running else "end"
    return "base" if head.relation.kind == "return" and kinds <= {"call"} else "step"


def _failure(failed: FailedStep) -> Iterator[Block]:
    clause = failed.clause
    yield Block("section", "The step that failed")
    yield Block(
        "paragraph",
        "The table has what is known on this path, by the strongest invariants that were found. "
        "From that and the laws of a game, z3 cannot derive what is marked NOT SHOWN. This is no "
        "counterexample: the solver may be right for a reason that the prover did not find.",
    )
    yield Block("case", title(clause))
    rows = Claims(failed.invariants).rows(clause, known(clause, failed.invariants), shown=False)
    yield Block("table", rows=(_HEAD, *rows))
