"""Faults that random games seldom show, and right searches that look wrong."""

from itertools import islice

import pytest

import plyproof
from plyproof.core.cases import Answer, Case
from plyproof.core.domain import why_outside
from plyproof.core.judge import judge
from plyproof.core.settings import Settings, settings_from
from plyproof.core.targets import load
from plyproof.games.generated.pointed import decided_late
from plyproof.games.generated.shrink import Shrinker
from plyproof.games.generated.sketch import Node, Sketch
from plyproof.games.generated.stream import larger
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame
from tests.support import SAMPLES, published_game, quick_check, solver_file, tree, violation

pytestmark = pytest.mark.no_cover  # tracing would make these several times slower

SUBTLE = SAMPLES / "subtle"


def fails_on(solver, source, games, **options):
    subject = Subject(solver, settings_from(options))
    for sketch in islice(source(subject.settings), games):
        case = sketch.case(subject.takes, subject.settings)
        assert not why_outside(case, subject.settings)
        if judge(case, subject.ask(case), subject.settings):
            return True
    return False


def test_the_first_call_of_a_process_is_judged():
    result = quick_check(f"{SUBTLE / 'first_call.py'}:solve", games=5)
    assert violation(result) == "suboptimal-move"
    assert "right when it was asked again" in result.notes[0]


@pytest.mark.parametrize(
    ("name", "types"), [("hash_as_key", "integers"), ("tuple_moves", "tuples")]
)
def test_other_types_of_states_and_moves_are_tried(tmp_path, name, types):
    target = f"{SUBTLE / name}.py:solve"
    result = quick_check(target, games=5, save_in=tmp_path)
    assert f"{types} for states and moves" in result.contract
    assert quick_check(target, game=result.saved).verdict == "fail"
    assert quick_check(target, games=5, types="text")


def test_a_solver_that_refuses_a_type_aloud_is_not_accused(tmp_path):
    source = "def solve(game, state): return minimax(game, state + '')"
    result = quick_check(solver_file(tmp_path, source), games=5)
    assert result.verdict == "pass"
    assert result.notes[0].startswith("not tested with integers for states and moves")


@pytest.mark.usefixtures("no_hints")
def test_an_oracle_may_name_any_optimal_move(tmp_path):
    source = """
    def solve(game, state, oracle):
        value, move = minimax(game, state)
        return value if game.to_move(state) > 0 or oracle(state) == move else -9
    """
    path = solver_file(tmp_path, source)
    result = quick_check(path, save_in=tmp_path)
    assert "its oracle preferred b at A" in str(result)
    assert quick_check(path, game=result.saved).verdict == "fail"


@pytest.mark.parametrize("domain", [{}, {"win_draw_loss": True, "last_mover_wins": True}], ids=str)
@pytest.mark.parametrize("horizon", [10, 25, 39, 40])
@pytest.mark.parametrize("guess", [0, 1, -1])
def test_any_horizon_within_the_domain_is_found(domain, horizon, guess):
    def value(game, state, left):
        if game.is_terminal(state) or not left:
            return game.payoff(state) if game.is_terminal(state) else guess
        below = [value(game, game.play(state, move), left - 1) for move in game.moves(state)]
        return max(below) if game.to_move(state) > 0 else min(below)

    def solve(game, state):
        worth = {m: value(game, game.play(state, m), horizon - 1) for m in game.moves(state)}
        return max(worth, key=lambda move: game.to_move(state) * worth[move])

    assert fails_on(solve, decided_late, 60, **domain) == (horizon < 40)


def test_a_value_between_witnesses_must_be_near_a_score():
    small = published_game()
    positions = {name: p._replace(score=250 * p.score) for name, p in small.positions.items()}
    case, settings = Case(ExplicitGame(positions, small.start), 6), Settings(returns="value")
    accepted = [v for v in (225, 250, 275, 375, 500, 625) if not judge(case, Answer(v), settings)]
    assert accepted == [250, 275, 500]


@pytest.mark.parametrize(
    ("features", "selective", "bug", "fails"),
    [
        ("q", "none", "", True),
        ("q,ext", "extensions", "", False),
        ("q,ext,lmr,fut", "reductions", "", False),
        ("q,ext,lmr,fut", "any", "", False),
        *[("q,ext", "extensions", bug, True) for bug in ("flag", "depth", "research")],
        *[("q,ext,lmr,fut", "reductions", bug, True) for bug in ("flag", "depth", "research")],
    ],
)
def test_a_selective_search_passes_unless_it_is_faulty(
    monkeypatch, features, selective, bug, fails
):
    monkeypatch.setenv("ON", features)
    monkeypatch.setenv("BUG", bug)
    solve, games = load(f"{SUBTLE / 'modern_engine.py'}:solve"), 1_000 if fails else 150
    assert fails_on(solve, larger, games, view="mover", selective=selective) == fails


def test_a_hint_needs_the_whole_check_to_pass(tmp_path):
    source = """
    def solve(game, state):
        value = minimax(game, state)[0]
        assert game.to_move(state) > 0 and value != 777
        return value
    """
    options = {"games": 20, "up_to": "exhausted", "exhaust": 4}
    result = plyproof.check(solver_file(tmp_path, source), **options)
    assert result.verdict == "fail"
    assert not result.notes


@pytest.mark.parametrize(
    ("plies", "cause"), [("depth - 1", "shallower"), ("min(depth - 1, 1)", "")]
)
def test_a_depth_is_blamed_only_if_it_accounts_for_other_games(tmp_path, plies, cause):
    source = f"""
    from plyproof.spec.minimax import limited_value

    def solve(game, state, depth):
        return limited_value(game, state, {plies})
    """
    found = quick_check(solver_file(tmp_path, source), game=tree([3, 5]), depth=1).counterexample
    assert found.cause == (cause and "its results are those of a search one ply shallower.")


def test_a_fault_that_needs_scores_far_apart_is_shrunk_to_another_shape():
    line = [Node((-1) ** ply, 0, (ply + 1,)) for ply in range(8)]
    stuck = Sketch((*line, Node(1, 500, ())))

    def fails(sketch):
        scores = [node.score for node in sketch.nodes]
        return sketch == stuck or (len(sketch.nodes[0].children) == 2 and max(scores) >= 500)

    shrinker = Shrinker(lambda sketches: next(filter(fails, sketches), None), Settings())
    assert len(shrinker.shrink(stuck).nodes) == 3
