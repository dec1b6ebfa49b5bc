"""The terms that a relation's invariant may speak of: its columns, and the game's view of them."""

from collections.abc import Iterable
from itertools import combinations, permutations, product
from typing import NamedTuple

from plyproof.proofs.invariants.units import Units
from plyproof.proofs.logic import chance, games, witnesses
from plyproof.proofs.logic.clauses import Relation
from plyproof.proofs.logic.terms import App, Term, Var, add, eq, le, lt, neg, not_, times
from plyproof.spec.game import MIN


class Features(NamedTuple):
    payoffs: list[Term]  # all from Max's view
    counters: list[list[Term]]  # one list for each unit
    facts: list[Term]  # may hold always, or never
    guards: list[Term]  # may also be the premise of a fact about payoffs
    outcomes: list[Term]  # may also hold unless one payoff is at most another
    offered: list[tuple[Term, Term]]  # an outcome, and the payoff that it holds of inside a window


class Habits(NamedTuple):
    """What the solver as a whole is seen to use."""

    functions: set[str]
    has_depth: bool
    depth_steps: dict[str, int]  # by name, the parameters that a recursive call moves by -1 or +1
    landmarks: list[Term]  # numbers that are the same all through a run
    offsets: list[Term]  # those that a value may be shifted by
    halves: bool  # it asks whether a number is even
    has_frames: bool  # then a move's result may wait for the next lap


# The library's own counters have fixed names. Any other index may be a place in a list.
_LIBRARY = ("cursor", "tally", "stop", "length", "sizes", "start", "end")


def features(
    relation: Relation, aliases: dict[Var, Term], units: Units, habits: Habits
) -> Features:
    def of_sort(*sorts: str) -> list[Var]:
        return [
            column
            for column in relation.columns
            if column.sort in sorts and aliases[column] == column
        ]

    def of_unit(unit: str | None) -> list[Var]:
        return [c for c in of_sort("Int", "Real") if units.get((relation, c), (None,))[0] == unit]

    def named(*names: str) -> list[Term]:
        found = (aliases[column] for column in relation.columns if column.name.startswith(names))
        return [index for index in dict.fromkeys(found) if index in of_unit("index")]

    states, moves, orders = of_sort("State"), of_sort("Move"), of_sort("Order")
    own = (aliases[column] for column in relation.columns if not column.name.startswith(_LIBRARY))
    cursors, indices = named("cursor"), [i for i in dict.fromkeys(own) if i in of_unit("index")]
    places: list[Term] = [*indices, *(cursors if habits.has_frames else ())]
    sizes = [*named(*_LIBRARY), *map(games.count, states if of_unit("index") or orders else ())]
    given_places = [p for p in places if isinstance(p, Var) and _is_argument(relation, p)]
    depths = [*_horizons(relation, aliases, units, habits)] if habits.has_depth else [None]

    payoffs = [times(units[relation, column][1], column) for column in of_unit("payoff")]
    others: list[Term] = [*of_unit(None)]
    signed = [times(units[relation, p][1], p) for p in of_unit("index") if p in places]
    counters: list[list[Term]] = [[*sizes, place] for place in signed] or [sizes]
    reuses = "horizon" in habits.functions
    horizons = [witnesses.horizon(state) for state in states[:1] if reuses]
    counters += [
        [
            *of_unit("depth"),
            *horizons,
            *(named("length", "sizes") if of_unit("depth") else ()),
        ],
        *([other] for other in others),
    ]
    results = [c for c in of_unit("payoff") if not _is_argument(relation, c)]
    offered: list[tuple[Term, Term]] = []
    arguments: list[Term] = [landmark for landmark in habits.landmarks if isinstance(landmark, App)]
    counters += [arguments] if arguments else []
    payoffs += [landmark for landmark in habits.landmarks if isinstance(landmark, int)]
    facts = [
        eq(*pair) for kind in (states, moves, orders, places) for pair in combinations(kind, 2)
    ]
    facts += [lt(games.height(a), games.height(b)) for a, b in permutations(states, 2)]
    facts += [eq(games.size(order), size) for order, size in product(orders, sizes)]
    if habits.halves:
        numbers = of_unit("depth") + of_unit(None)
        facts += [eq(App("mod", (number, 2)), 0) for number in numbers if number.sort == "Int"]
    guards: list[Term] = [*of_sort("Bool"), *map(not_, of_sort("Bool"))]
    outcomes = [le(1, length) for length in named("length")]
    outcomes += [le(0, place) for place in places if relation.kind == "return"]
    if "entry" in habits.functions:
        facts += [eq(x, games.entry(i, j)) for x, i, j in product(payoffs, places, places)]
        guards += [le(place, cursor) for place, cursor in product(places, cursors)]

    # A recursive function's other states, such as the root, are there only to be compared with.
    for state in (s for s in states if s == states[0] or not _is_argument(relation, s)):
        listed = [
            games.move_at(state, games.pick(order, place) if order else place)
            for place, order in product(places, [None, *orders])
        ]
        played: list[Term] = [*moves, *listed]
        facts += [games.terminal(state), *(eq(*pair) for pair in product(moves, listed))]
        facts += [eq(c, games.play(state, m)) for c, m in product(states, played) if c != state]
        if "hint" in habits.functions:
            facts.append(lt(games.hint(state, 0), games.hint(state, 1)))
        outcomes += [games.legal(state, move) for move in moves]
        if "product" in habits.functions:  # then a number may be a part of an expectation
            ends = [add(index, more) for index in cursors + places for more in (0, 1)]
            sums = [chance.partial_sum(state, *pair) for pair in product(ends, depths)]
            odds = [chance.probability(state, move) for move in played]
            shares = [chance.share(state, *pair) for pair in product(played, depths)]
            facts += [eq(*pair) for pair in product(of_sort("Real"), sums + odds + shares)]
        for depth in depths:
            if reuses and depth is not None:
                payoffs += [witnesses.least(state, depth), witnesses.most(state, depth)]
                payoffs += [witnesses.hope(state, move, depth) for move in played]
                payoffs += [witnesses.hope(state, move, depth, MIN) for move in listed]
                facts.append(le(depth, witnesses.horizon(state)))
                scores = (times(units[relation, column][1], column) for column in results)
                offered += [(witnesses.offers(state, depth, score), score) for score in scores]
            else:
                payoffs.append(games.value(state, depth))
                payoffs += [games.worth(state, move, depth) for move in played]
            payoffs += [add(games.value(state, depth), offset) for offset in habits.offsets]
            if relation.kind in ("return", "table"):
                outcomes.append(games.is_leaf(state, depth))
            best = (witnesses.safest if reuses else games.best)(state, depth)
            spots = [best, *(games.place(order, best) for order in orders)]
            for spot in spots if relation.kind == "loop" else ():  # an optimal move has been tried
                guards += [le(spot, index) for index in cursors + places]
                guards += [lt(spot, index) for index in places + named("start")]
                guards += [le(end, spot) for end in named("end")]
            if relation.kind == "return":  # an optimal move is among those that are left
                guards += [le(index, best) for index in named("start") + given_places]
    outcomes += [outcome for outcome, _ in offered]
    return Features(payoffs, counters, facts, guards, outcomes, offered)


def _horizons(
    relation: Relation, aliases: dict[Var, Term], units: Units, habits: Habits
) -> Iterable[Term]:
    """The terms that could be the depth that is left to search."""
    columns = [c for c in relation.columns if units.get((relation, c), ("",))[0] == "depth"]
    falling, rising = (
        [aliases[c] for c in columns if habits.depth_steps.get(label(c)) == step]
        for step in (-1, 1)
    )
    if not _is_in_recursion(relation):
        falling, rising = [], []
    limits = [aliases[column] for column in columns if label(column) != "stop"]
    is_while = relation.kind == "loop" and not any(label(c) == "counter" for c in relation.columns)
    if is_while and not _is_in_recursion(relation):  # it may have counted past the last pass
        limits += [add(limit, -1) for limit in dict.fromkeys(limits) if len(set(limits)) > 1]
    if not rising and relation.kind == "table" and 1 in habits.depth_steps.values():
        rising = limits
    gaps = [add(limit, neg(ply)) for limit, ply in product(limits, rising) if limit != ply]
    return dict.fromkeys(
        falling or (gaps if rising and relation.kind != "table" else limits + gaps)
    )


def _is_argument(relation: Relation, column: Var) -> bool:
    return relation.kind == "call" or ".entry~" in column.name


def _is_in_recursion(relation: Relation) -> bool:
    return any(_is_argument(relation, column) for column in relation.columns)


def label(column: Var) -> str:
    return column.label.removesuffix(".entry")
