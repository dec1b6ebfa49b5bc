"""The terms that a relation's invariant may speak of: its columns, and the game's view of them."""

from itertools import combinations, permutations, product
from typing import NamedTuple

from plyproof.proofs.invariants.units import Units
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Relation
from plyproof.proofs.logic.terms import Term, Var, add, eq, le, lt, neg, times


class Features(NamedTuple):
    payoffs: list[Term]  # all from Max's view
    counters: list[list[Term]]  # one list for each unit
    facts: list[Term]  # may hold always, or never
    guards: list[Term]  # may also be the premise of a fact about payoffs
    outcomes: list[Term]  # may also hold unless one payoff is at most another


class Habits(NamedTuple):
    """What the solver as a whole is seen to use."""

    functions: set[str]
    has_depth: bool
    counts_plies: bool  # up to a limit, and not down to 0


# The library's own counters have fixed names. Any other index may be a place in a list.
_LIBRARY = ("cursor", "tally", "stop", "length", "sizes", "start")


def features(relation: Relation, units: Units, habits: Habits) -> Features:
    def of_sort(*sorts: str) -> list[Var]:
        return [column for column in relation.columns if column.sort in sorts]

    def of_unit(unit: str | None) -> list[Var]:
        return [c for c in of_sort("Int", "Real") if units.get((relation, c), (None,))[0] == unit]

    def named(*names: str) -> list[Var]:
        return [index for index in of_unit("index") if index.name.startswith(names)]

    states, moves, orders = of_sort("State"), of_sort("Move"), of_sort("Order")
    cursors, places = named("cursor"), [i for i in of_unit("index") if i not in named(*_LIBRARY)]
    sizes = [*named(*_LIBRARY), *map(games.count, states if of_unit("index") else ())]
    depths: list[Term | None] = [*of_unit("depth")] if habits.has_depth else [None]
    if habits.counts_plies:
        depths += [add(limit, neg(ply)) for limit, ply in permutations(of_unit("depth"), 2)]

    payoffs = [times(units[relation, column][1], column) for column in of_unit("payoff")]
    counters: list[list[Term]] = [[*sizes, place] for place in places] or [sizes]
    counters += [[*of_unit("depth")], *([column] for column in of_unit(None))]
    facts = [
        eq(*pair) for kind in (states, moves, orders, places) for pair in combinations(kind, 2)
    ]
    facts += [lt(games.height(a), games.height(b)) for a, b in permutations(states, 2)]
    facts += [eq(games.size(order), size) for order, size in product(orders, sizes)]
    guards: list[Term] = [*of_sort("Bool")]
    outcomes = [le(1, length) for length in named("length")]
    if "entry" in habits.functions:
        facts += [eq(x, games.entry(i, j)) for x, i, j in product(payoffs, places, places)]
        guards += [le(place, cursor) for place, cursor in product(places, cursors)]

    for state in states:
        listed = [
            games.move_at(state, games.pick(order, place) if order else place)
            for place, order in product(places, [None, *orders])
        ]
        facts += [games.terminal(state), *(eq(*pair) for pair in product(moves, listed))]
        facts += [
            eq(c, games.play(state, m)) for c, m in product(states, moves + listed) if c != state
        ]
        if "hint" in habits.functions:
            facts.append(lt(games.hint(state, 0), games.hint(state, 1)))
        outcomes += [games.legal(state, move) for move in moves]
        for depth in depths:
            payoffs += [
                games.value(state, depth),
                *(games.worth(state, m, depth) for m in moves + listed),
            ]
            if relation.kind == "return":
                outcomes.append(games.is_leaf(state, depth))
            best = games.best(state, depth)
            spots = [best, *(games.place(order, best) for order in orders)]
            for spot in spots if relation.kind == "loop" else ():  # an optimal move has been tried
                guards += [le(spot, index) for index in cursors + places]
                guards += [lt(spot, index) for index in places]
    return Features(payoffs, counters, facts, guards, outcomes)
