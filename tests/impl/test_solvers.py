from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plyproof.impl import (
    fail_hard,
    fail_soft,
    iterative_deepening,
    memoised_oracle,
    mtdf,
    negamax,
    principal_variation,
    retrograde,
    transposition,
)
from plyproof.spec import contracts, minimax
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX, MIN
from plyproof.spec.strategies import backward_induction
from plyproof.strategies import games, trees
from tests.support import tree

alternating = games() | trees()
any_order = games(turns="any") | trees(turns="any")


@pytest.mark.parametrize(
    ("module", "contract", "domain"),
    [
        (fail_soft, contracts.fishburn, any_order),
        (fail_hard, contracts.clamped, any_order),
        (negamax, contracts.fishburn, alternating),
        (principal_variation, contracts.fishburn, alternating),
        (transposition, contracts.fishburn, alternating),
    ],
)
@given(data=st.data())
def test_a_windowed_solver_meets_its_contract(module, contract, domain, data):
    game = data.draw(domain)
    edges = sorted({-inf, inf, *(position.score for position in game.positions.values())})
    window = sorted(data.draw(st.sets(st.sampled_from(edges), min_size=2, max_size=2)))
    value = minimax.value(game, game.start)
    assert module.solve(game, game.start)[0] == value
    result, move = module.solve(game, game.start, *window)
    assert contract(result, value, *window)
    if contracts.owes_move(game.to_move(game.start), value, *window):
        worth = minimax.value(game, game.play(game.start, move))
        assert contracts.keeps_value(worth, value, *window)


@pytest.mark.parametrize(
    ("solve", "domain"),
    [
        (mtdf.solve, alternating),
        (retrograde.solve, any_order),
        (lambda game, at: memoised_oracle.solve(game, at, backward_induction(game)), any_order),
    ],
)
@given(data=st.data())
def test_a_solver_equals_minimax(solve, domain, data):
    game = data.draw(domain)
    value, move = solve(game, game.start)
    assert value == minimax.value(game, game.start)
    assert move in minimax.optimal_moves(game, game.start)


@given(alternating, st.integers(1, 7))
def test_iterative_deepening_equals_limited_minimax(game, depth):
    value, move = iterative_deepening.solve(game, game.start, depth)
    assert value == minimax.limited_value(game, game.start, depth)
    assert move in minimax.limited_optimal_moves(game, game.start, depth)


@pytest.mark.parametrize(("moves", "depth"), [(3, 4), (4, 3)])
def test_alpha_beta_scores_the_fewest_leaves_under_perfect_ordering(moves, depth, monkeypatch):
    nested, scored = 0, []
    for _ in range(depth):
        nested = [nested] * moves
    game = tree(nested)
    monkeypatch.setattr(ExplicitGame, "payoff", lambda _, state: scored.append(state) or 0)
    fail_soft.solve(game, game.start)
    assert len(scored) == moves ** -(-depth // 2) + moves ** (depth // 2) - 1


@st.composite
def games_with_cycles(draw):
    names = "ABCDEF"
    children = st.lists(st.sampled_from(names), max_size=3).map(lambda to: dict(enumerate(to)))
    position = st.builds(Position, st.sampled_from((MAX, MIN)), st.integers(-3, 3), children)
    drawn = {name: draw(position) for name in names}
    return ExplicitGame({n: p._replace(score=0) if p.moves else p for n, p in drawn.items()}, "A")


@given(games_with_cycles())
def test_retrograde_equals_a_search_long_enough_for_every_forced_ending(game):
    analysis = retrograde.Analysis(game, game.start)
    for state in analysis.states:
        assert analysis.label(state).value == minimax.limited_value(game, state, 6)


def test_the_winner_does_not_go_round_in_circles():
    positions = {
        "A": Position(MAX, 0, {"wait": "B", "win": "C"}),
        "B": Position(MIN, 0, {"back": "A"}),
        "C": Position(MIN, 1, {}),
    }
    assert retrograde.solve(ExplicitGame(positions, "A"), "A") == (1, "win")


@pytest.mark.no_cover
def test_retrograde_solves_a_game_100_000_plies_deep():
    positions = {str(n): Position((-1) ** n, 0, {"on": str(n + 1)}) for n in range(100_000)}
    positions["100000"] = Position(MAX, 7, {})
    assert retrograde.solve(ExplicitGame(positions, "0"), "0") == (7, "on")
