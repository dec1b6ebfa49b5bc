"""The terms that a relation's invariant may speak of: its columns, and the game's view of them."""

from itertools import combinations, permutations, product
from typing import NamedTuple

from plyproof.proofs.invariants.units import Units
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Relation
from plyproof.proofs.logic.terms import Term, Var, add, eq, le, lt, neg, not_, times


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


def features(relation: Relation, units: Units, habits: Habits) -> Features:
    def of_sort(*sorts: str) -> list[Var]:
        return [column for column in relation.columns if column.sort in sorts]

    def of_unit(unit: str | None) -> list[Var]:
        return [c for c in of_sort("Int", "Real") if units.get((relation, c), (None,))[0] == unit]

    states, moves, orders, indices = (
        of_sort("State"),
        of_sort("Move"),
        of_sort("Order"),
        of_unit("index"),
    )
    depths: list[Term | None] = [None]
    if habits.has_depth:
        depths = [*of_unit("depth")]
        if habits.counts_plies:
            depths += [add(limit, neg(ply)) for limit, ply in permutations(of_unit("depth"), 2)]
    # The library's own counters have fixed names, and only `cursor` is a place in a list.
    cursors = [index for index in indices if index.name.startswith("cursor")]
    places = [
        i for i in indices if not i.name.startswith(("cursor", "tally", "stop", "length", "sizes"))
    ]

    found = Features([times(units[relation, c][1], c) for c in of_unit("payoff")], [], [], [], [])
    found.counters.append(
        [*indices, *map(games.count, states if indices else ()), *map(games.size, orders)]
    )
    found.counters.extend([[*of_unit("depth")], *([column] for column in of_unit(None))])
    found.facts.extend(
        eq(*pair) for kind in (states, moves, orders) for pair in combinations(kind, 2)
    )
    found.facts.extend(lt(games.height(a), games.height(b)) for a, b in permutations(states, 2))
    found.facts.extend(eq(games.size(o), games.count(s)) for o, s in product(orders, states))
    found.guards.extend(of_sort("Bool"))
    if "entry" in habits.functions:
        found.guards.extend(le(index, cursor) for index, cursor in product(places, cursors))
    for state in states:
        listed = [
            games.move_at(state, games.pick(order, index) if order else index)
            for index, order in product(places, [None, *orders])
        ]
        found.facts.append(games.terminal(state))
        if "hint" in habits.functions:
            found.facts.append(lt(games.hint(state, 0), games.hint(state, 1)))
        found.facts.extend(eq(*pair) for pair in product(moves, listed))
        for child, move in product(states, moves + listed):
            if child != state:
                found.facts.append(eq(child, games.play(state, move)))
        found.outcomes.extend(games.legal(state, move) for move in moves)
        for depth in depths:
            found.payoffs.append(games.value(state, depth))
            found.payoffs.extend(games.worth(state, move, depth) for move in moves + listed)
            if relation.kind == "return":
                found.outcomes.append(games.is_leaf(state, depth))
            if relation.kind == "loop":
                best = games.best(state, depth)
                for spot in [best, *(games.place(order, best) for order in orders)]:
                    found.guards.extend(le(spot, index) for index in cursors + places)
                    found.guards.extend(not_(le(index, spot)) for index in places)
    return found
