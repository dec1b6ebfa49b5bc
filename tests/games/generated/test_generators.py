from itertools import islice

import pytest
from hypothesis import Phase, find
from hypothesis import settings as effort

from plyproof.core.cases import Takes
from plyproof.core.domain import why_outside
from plyproof.core.graph import parent_counts, plies_from_start
from plyproof.core.settings import Settings, settings_from
from plyproof.games.generated.layered import MAX_UNFOLDED
from plyproof.games.generated.pointed import decided_late, decisive
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.strategies import games

DOMAINS = [
    {},
    {"payoffs": (0, 1)},
    {"payoffs": (5, 7), "numbers": "fractions"},
    {"payoffs": (-9, -2), "numbers": "floats", "turns": "any"},
    {"win_draw_loss": True, "starts": "min"},
    {"win_draw_loss": True, "payoffs": (0, 1)},
    {"win_draw_loss": True, "payoffs": (-1, 50), "numbers": "floats", "last_mover_wins": True},
    {"last_mover_wins": True, "payoffs": (-3, 100)},
    {"distance": "quick-wins", "transpositions": "same-ply"},
    {"transpositions": "none", "max_moves": 2, "max_plies": 3, "max_depth": 2},
    {"keep": "moves", "starts": "max"},
    {"keep": "games", "window": "full"},
    {"selective": "reductions", "keep": "moves"},
    {"selective": "extensions", "distance": "quick-wins"},
]


@pytest.mark.parametrize("options", DOMAINS, ids=str)
def test_no_case_lies_outside_the_domain(options):
    settings = settings_from(options)
    for sketch in (
        *islice(tiny(settings), 60),
        *islice(larger(settings), 100),
        *decisive(settings),
        *islice(decided_late(settings), 8),
    ):
        case = sketch.case(Takes(depth=True, window=True), settings)
        assert why_outside(case, settings) is None
        assert case.window[0] < case.window[1]
        assert sketch.unfolded_size() <= MAX_UNFOLDED


def test_every_tiny_tree_is_there():
    shapes = {tuple(node.children for node in sketch.nodes) for sketch in tiny(Settings())}
    assert len(shapes) == 1 + 2 + 5 + 14  # the Catalan numbers


@pytest.mark.parametrize(
    "feature",
    [
        lambda game: max(parent_counts(game).values()) > 1,
        lambda game: game.to_move(game.start) == -1,
        lambda game: any(position.score == -1000 for position in game.positions.values()),
    ],
)
@pytest.mark.no_cover
def test_the_public_strategy_reaches_the_corners_of_the_domain(feature):
    assert feature(
        find(games(), feature, settings=effort(phases=[Phase.generate], max_examples=300))
    )


def test_larger_games_meet_a_position_at_different_plies():
    assert any(plies_from_start(s.game()) is None for s in islice(larger(Settings()), 50))


def test_different_games_share_no_state():
    first, second = (find(games(), lambda game, n=n: len(game.positions) > n) for n in (1, 2))
    assert not first.positions.keys() & second.positions.keys()
