"""The functions that describe a game, and all that the prover takes to be true of them.

A proof holds for every meaning of these functions that meets the axioms, so for every finite
game. Axioms are stated only for the terms that a formula mentions, which keeps it quantifier-free.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from plyproof.proofs.claims import Domain
from plyproof.proofs.logic import chance, witnesses
from plyproof.proofs.logic.terms import (
    INF,
    TRUE,
    App,
    Sort,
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
    lt,
    neg,
    not_,
    or_,
    subterms,
)
from plyproof.spec.game import MAX

SIGNATURES = {
    "mover": "(State) Int",
    "terminal": "(State) Bool",
    "height": "(State) Int",  # of the longest play from here
    "count": "(State) Int",  # of its moves
    "move_at": "(State Int) Move",
    "index_of": "(State Move) Int",
    "legal": "(State Move) Bool",
    "play": "(State Move) State",
    "score": "(State) Payoff",  # the evaluation, which at the end is the payoff
    "value": "(State) Payoff",
    "best": "(State) Int",  # the index of one optimal move
    "value_at": "(State Int) Payoff",  # the same two, at a depth
    "best_at": "(State Int) Int",
    "size": "(Order) Int",  # an order is a permutation of range(size)
    "pick": "(Order Int) Int",
    "place": "(Order Int) Int",  # the inverse of pick
    "hint": "(State Int) Int",  # the two ends of a hinted game's bounds
    "entry": "(Int Int) Payoff",  # of a matrix
    "start": "() State",  # these three are what a user's claim is given
    "argument": "(Int) Int",
    "chosen": "(Int State) Move",  # of a strategy
    "ceiling": "() Int",  # finite, and above every constant, payoff, depth and count of moves
    "inf": "() Int",
    **chance.SIGNATURES,
    **witnesses.SIGNATURES,
}
mover, terminal, height, count = map(function, ("mover", "terminal", "height", "count"))
move_at, index_of, legal, play = map(function, ("move_at", "index_of", "legal", "play"))
score, hint, entry = map(function, ("score", "hint", "entry"))
size, pick, place = map(function, ("size", "pick", "place"))
CEILING, START, argument = App("ceiling"), App("start"), function("argument")
PAYOFFS = ("score", "value", "value_at", "entry", "least", "most")
_CHOSEN = ("best", "best_at", "safest", "index_of")  # the indices of particular moves


def value(state: Term, depth: Term | None = None) -> App:
    return App("value", (state,)) if depth is None else App("value_at", (state, depth))


def best(state: Term, depth: Term | None = None) -> App:
    return App("best", (state,)) if depth is None else App("best_at", (state, depth))


def worth(state: Term, move: Term, depth: Term | None = None) -> App:
    return value(play(state, move), None if depth is None else add(depth, -1))


def is_leaf(state: Term, depth: Term | None = None) -> Term:
    return terminal(state) if depth is None else or_(terminal(state), le(depth, 0))


def forms_of(fact: Term) -> list[Term]:
    """The fact, and others that mean the same: a game is over just where it has no move."""
    match fact:
        case App("not", (inner,)):
            return list(map(not_, forms_of(inner)))
        case App("terminal", (state,)) | App("<=" | "=", (App("count", (state,)), 0)):
            return [terminal(state), le(count(state), 0), eq(count(state), 0)]
    return [fact]


def payoff_sort(domain: Domain) -> Sort:
    return "Int" if domain.numbers == "integers" else "Real"


def payoff_range(domain: Domain) -> tuple[Term, Term]:
    return domain.payoffs or (neg(CEILING), CEILING)


def declarations(domain: Domain) -> str:
    sorts = [f"(declare-sort {sort} 0)" for sort in ("State", "Move", "Order")]
    functions = [f"(declare-fun {name} {signature})" for name, signature in SIGNATURES.items()]
    logic = "QF_UFLIA" if domain.numbers == "integers" else "QF_UFLIRA"
    text = "\n".join([f"(set-logic {logic})", *sorts, *functions])
    return text.replace("Payoff", payoff_sort(domain))


def axioms(terms: Iterable[Term], domain: Domain) -> dict[Term, str]:
    """Instances for these terms, and for those that they bring in. Each has the name of its law."""
    known = subterms(terms)
    largest = max((abs(term) for term in known if isinstance(term, int)), default=0)
    ceiling = lt(max(largest, *map(abs, domain.payoffs or (0,))), CEILING), lt(CEILING, INF)
    return dict.fromkeys(ceiling, "numbers are finite") | _instances(_of_the_game(known), domain)


def _of_the_game(terms: Iterable[Term]) -> tuple[App, ...]:
    return tuple([term for term in terms if isinstance(term, App) and term.op in SIGNATURES])


@lru_cache(maxsize=1024)
def _instances(terms: tuple[App, ...], domain: Domain) -> dict[Term, str]:
    known, facts = list(terms), dict[Term, str]()
    for stage, law in (
        (_sums, "definition of an expectation"),
        (_values, "definition of the minimax value"),
        (_witnesses, "definition of the witnesses"),
        (_orders, "an order is a permutation"),
        (_indices, "every legal move is listed"),
        (_moves, "the game is finite, and lists its legal moves once each"),
    ):
        facts |= (instances := dict.fromkeys(stage(known, domain), law))
        known += [term for term in _of_the_game(subterms(instances)) if term not in known]
    facts |= dict.fromkeys(_states(known, domain), "the game is of the domain")
    return {fact: law for fact, law in facts.items() if fact != TRUE}


def _sums(terms: list[App], domain: Domain) -> Iterator[Term]:
    return chance.instances(terms)


def _witnesses(terms: list[App], domain: Domain) -> Iterator[Term]:
    return witnesses.instances(terms)


def _values(terms: list[App], domain: Domain) -> Iterator[Term]:
    """The minimax equations: no move is worth more to the mover, and one is worth as much."""
    pending = [term for term in terms if term.op in ("value", "value_at")]
    for term in pending:
        state, *depth = term.args
        leaf = is_leaf(state, *depth)
        yield implies(leaf, eq(term, score(state)))
        if count(state) in terms:
            if domain.chance:
                yield chance.expectation(term, leaf)
                leaf = or_(leaf, chance.rolls(state))  # nobody picks a best move there
            index = best(state, *depth)
            attained = eq(worth(state, move_at(state, index), *depth), term)
            yield implies(not_(leaf), and_(is_index(index, count(state)), attained))
        if isinstance(state, App) and state.op == "play":
            parent, move = state.args
            deeper = [add(limit, 1) for limit in depth]
            whole = value(parent, *deeper)
            no_better = ite(eq(mover(parent), MAX), le(term, whole), le(whole, term))
            if domain.chance:
                no_better = or_(chance.rolls(parent), no_better)
            yield implies(and_(legal(parent, move), not_(is_leaf(parent, *deeper))), no_better)
            if whole not in pending:
                pending.append(whole)


def _orders(terms: list[App], domain: Domain) -> Iterator[Term]:
    """`pick` and `place` undo each other."""
    for term in terms:
        if term.op == "pick":
            order, index = term.args
            undone = and_(is_index(term, size(order)), eq(place(order, term), index))
            yield implies(is_index(index, size(order)), undone)
        if term.op == "size":
            (order,) = term.args
            for index in (other for other in terms if other.op in _CHOSEN):
                spot = place(order, index)
                undone = and_(is_index(spot, term), eq(pick(order, spot), index))
                yield implies(is_index(index, term), undone)


def _indices(terms: list[App], domain: Domain) -> Iterator[Term]:
    """Every legal move is listed."""
    for term in terms:
        if term.op == "index_of":
            state, move = term.args
            listed = and_(is_index(term, count(state)), eq(move_at(state, term), move))
            yield implies(legal(state, move), listed)


def _moves(terms: list[App], domain: Domain) -> Iterator[Term]:
    """Every listed move is legal and is listed once, and it brings the end nearer."""
    for term in terms:
        match term:
            case App("move_at", (state, index)):
                once = and_(legal(state, term), eq(index_of(state, term), index))
                yield implies(is_index(index, count(state)), once)
            case App("play", (state, move)):
                yield implies(legal(state, move), lt(height(term), height(state)))


def _states(terms: list[App], domain: Domain) -> Iterator[Term]:
    low, high = payoff_range(domain)
    for term in terms:
        match term:
            case App("legal", (state, _)):
                yield implies(term, not_(terminal(state)))
            case App("count", (state,)):
                yield and_(between(0, term, CEILING), eq(eq(term, 0), terminal(state)))
            case App("score", (state,)) if domain.last_mover_wins:
                no_win = ite(eq(mover(state), MAX), le(term, 0), le(0, term))
                yield implies(terminal(state), no_win)
            case App("hint", _):
                yield between(neg(CEILING), term, CEILING)
            case App("argument", _):  # so it is finite even when a payoff is added to it
                yield and_(between(neg(CEILING), term, CEILING), lt(add(CEILING, CEILING), INF))
        if term.op in PAYOFFS:
            yield between(low, term, high)
