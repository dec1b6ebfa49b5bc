"""What a search may return when it reuses deeper results: the set of `spec/witness.py`.

`least` and `most` are its ends. A number is in it if it lies between them and the position
`offers` it: it is in the set of a child, or of the position itself where the search may stop.

Each axiom is true in two readings, so one proof shows both halves of the rule for depths.
In any game, the sets are the witnesses, and `horizon` is the depth that was asked for.
Where every position lies at one ply, `horizon` is the depth that is left there, and a witness may
not go past it. The first position then has one witness, which is its exact value.
"""

from collections.abc import Iterator
from itertools import permutations

from plyproof.proofs.logic.terms import (
    App,
    Term,
    add,
    and_,
    between,
    eq,
    function,
    implies,
    is_index,
    ite,
    le,
    not_,
    or_,
)
from plyproof.spec.game import MAX

SIGNATURES = {
    "least": "(State Int) Payoff",
    "most": "(State Int) Payoff",
    "offers": "(State Int Payoff) Bool",
    "safest": "(State Int) Int",  # the index of a move whose worst witness is the best
    "horizon": "(State) Int",
}
least, most, offers, safest, horizon = map(function, SIGNATURES)
_mover, _terminal, _count, _score = map(function, ("mover", "terminal", "count", "score"))
_legal, _play, _move_at = map(function, ("legal", "play", "move_at"))


def hope(state: Term, move: Term, depth: Term, player: int = MAX) -> Term:
    """The move's best witness for the mover; or with Min for the `player`, its worst."""
    after = _play(state, move), add(depth, -1)
    return ite(eq(_mover(state), player), most(*after), least(*after))


def instances(terms: list[App]) -> Iterator[Term]:
    spots = list(dict.fromkeys(t.args[:2] for t in terms if t.op in ("least", "most", "offers")))
    for state, depth in spots:  # it grows
        yield from _ends(state, depth, _count(state) in terms)
        if isinstance(state, App) and state.op == "play":
            yield from _below(state.args[0], state.args[1], depth)
            spots += {(state.args[0], add(depth, 1))}.difference(spots)
    for (state, depth), (other, deeper) in permutations(spots, 2):
        if state == other:
            within = and_(
                le(least(state, depth), least(state, deeper)),
                le(most(state, deeper), most(state, depth)),
            )
            yield implies(between(depth, deeper, horizon(state)), within)
    for term in terms:
        if term.op == "offers":
            yield from _offered(*term.args, spots=spots)


def _stops(state: Term, depth: Term) -> Term:
    return or_(_terminal(state), le(depth, 0))


def _ends(state: Term, depth: Term, is_expanded: bool) -> Iterator[Term]:
    low, high, score = least(state, depth), most(state, depth), _score(state)
    yield and_(le(low, high), offers(state, depth, low), offers(state, depth, high))
    yield implies(
        _stops(state, depth), and_(between(low, score, high), offers(state, depth, score))
    )
    yield implies(_terminal(state), eq(low, high))
    if is_expanded:
        index = safest(state, depth)
        after = _play(state, _move_at(state, index)), add(depth, -1)
        attained = ite(eq(_mover(state), MAX), eq(low, least(*after)), eq(high, most(*after)))
        yield or_(_stops(state, depth), and_(is_index(index, _count(state)), attained))


def _below(parent: Term, move: Term, depth: Term) -> Iterator[Term]:
    """Each end obeys the minimax equations."""
    child, whole = (_play(parent, move), depth), (parent, add(depth, 1))

    def at_most(one: tuple[Term, Term], other: tuple[Term, Term]) -> Term:
        return and_(le(least(*one), least(*other)), le(most(*one), most(*other)))

    no_better = ite(eq(_mover(parent), MAX), at_most(child, whole), at_most(whole, child))
    yield implies(and_(_legal(parent, move), not_(_stops(*whole))), no_better)
    yield implies(_legal(parent, move), le(horizon(parent), add(horizon(child[0]), 1)))


def _offered(
    state: Term, depth: Term, number: Term, *, spots: list[tuple[Term, ...]]
) -> Iterator[Term]:
    """A witness is on offer at the parent, and at any lesser depth."""
    ends = least(state, depth), number, most(state, depth)
    is_witness = and_(offers(state, depth, number), between(*ends))
    if isinstance(state, App) and state.op == "play":
        whole = state.args[0], add(depth, 1)
        is_searched = and_(_legal(*state.args), not_(_stops(*whole)))
        yield implies(and_(is_witness, is_searched), offers(*whole, number))
    for other, lesser in spots:
        if other == state and lesser != depth:
            is_deeper = between(lesser, depth, horizon(state))
            yield implies(and_(is_witness, is_deeper), offers(state, lesser, number))
