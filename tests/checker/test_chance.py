"""Checks of solvers for games with chance."""

import sys
from fractions import Fraction
from itertools import islice
from math import inf

import pytest

import plyproof
from plyproof.checker.exhausted.shapes import shapes
from plyproof.cli.options import with_bare_chance
from plyproof.core.cases import Answer, Case, Takes
from plyproof.core.domain import why_outside
from plyproof.core.errors import UsageError
from plyproof.core.judge import judge
from plyproof.core.settings import Settings
from plyproof.core.truth import Truth
from plyproof.games.generated.edits import smaller_graphs, tidy
from plyproof.games.generated.stream import larger, stream
from plyproof.harness.source.chance import handles_chance
from plyproof.harness.source.outline import parsed
from plyproof.spec import expectimax
from tests.harness.adapters.shapes import first_fault, variant
from tests.support import SAMPLES, gamble, quick_check, samples, solver_file, violation

CHANCE = SAMPLES / "chance"
KINDS = ["any", "uniform", "opponent"]


@pytest.mark.parametrize("path", samples("chance/faulty"), ids=lambda path: path.stem)
def test_a_faulty_sample_is_caught(path):
    assert first_fault(f"{path}:solve", 600) in (
        "wrong-value",
        "window-contract",
        "suboptimal-move",
    )


@pytest.mark.parametrize("name", ["exact", "floats", "star1_in_floats"])
@pytest.mark.parametrize("numbers", ["integers", "floats", "fractions"])
def test_a_right_sample_is_never_accused(name, numbers):
    assert first_fault(f"{CHANCE}/correct/{name}.py:solve", 100, numbers=numbers) is None


def test_a_failure_is_shrunk_explained_saved_and_replayed(tmp_path):
    target = CHANCE / "faulty" / "weights_forgotten.py"
    result = quick_check(target, save_in=tmp_path)
    game = result.counterexample.case.game
    assert len(game.positions) == 4
    assert sorted(*game.probabilities.values()) == [Fraction(1, 3), Fraction(2, 3)]
    assert "without their probabilities" in str(result)
    assert "--chance uniform" in str(result)
    assert violation(plyproof.check(target, game=result.saved)) == "wrong-value"


@pytest.mark.parametrize(
    ("name", "words"),
    [("chance_uses_no_depth", "uses no ply;"), ("rolls_at_the_limit", "even at the limit;")],
)
def test_the_way_of_counting_depth_is_recognised(name, words):
    result = quick_check(CHANCE / "correct" / f"{name}.py", games=100)
    assert result
    assert words in result.contract
    assert first_fault(f"{CHANCE}/correct/{name}.py:solve", 300, chance_depth="ply")


def test_star1_is_exhausted():
    result = plyproof.check("plyproof.impl.star1:solve", games=300, exhaust=4, up_to="exhausted")
    assert result.level == "exhausted"
    assert "one set of unequal ones" in result.evidence[0]


def test_exhaustion_finds_a_fault_at_one_expectation(tmp_path):
    old = "        return sum(p * v for p, v in zip(odds, values)), None"
    new = (
        "        total = sum(p * v for p, v in zip(odds, values))\n"
        "        return total + (len(moves) > 1 and 2 * total == 1235), None"
    )
    path = variant(tmp_path, CHANCE / "correct" / "exact.py", (old, new))
    assert violation(plyproof.check(path, games=20, exhaust=4, up_to="exhausted")) == "wrong-value"


def test_a_program_is_sent_the_probabilities(tmp_path):
    (tmp_path / "solver.py").write_text(
        "import json, sys\n"
        "from fractions import Fraction\n"
        "def value(table, name):\n"
        "    at = table[name]\n"
        "    below = {move: value(table, to) for move, to in at.get('moves', {}).items()}\n"
        "    if at['player'] == 'chance':\n"
        "        return sum(float(Fraction(at['probabilities'][m])) * below[m] for m in below)\n"
        "    best = max if at['player'] == 'max' else min\n"
        "    return best(below.values(), default=at.get('payoff'))\n"
        "for request in map(json.loads, sys.stdin):\n"
        "    answer = value(request['game']['positions'], request['game']['start'])\n"
        "    print(json.dumps({'id': request['id'], 'value': answer}), flush=True)\n"
    )
    command = f"{sys.executable} {tmp_path}/solver.py"
    assert plyproof.check(command=command, chance=True, games=100).level == "tested"


@pytest.mark.parametrize("turns", ["alternate", "any"])
@pytest.mark.parametrize("kind", KINDS)
def test_games_and_their_edits_stay_in_the_domain(kind, turns):
    settings = Settings(chance=kind, turns=turns, games=40)
    sketches = [s for s in islice(stream(settings), 60) if len(s.nodes) < 60]
    edits = (tidy(edit, settings) for s in sketches[-10:] for edit in islice(smaller_graphs(s), 20))
    for sketch in (*sketches, *filter(None, edits), *shapes(4, "trees", settings)):
        case = sketch.case(Takes(), settings)
        assert why_outside(case, settings) in (None, "it is over at the start")
        assert all(sum(odds) == 1 for odds in case.game.probabilities.values())
    assert sum(bool(sketch.game().probabilities) for sketch in sketches) > 10


def test_the_judges_values_are_the_specs():
    settings = Settings(chance="any")
    for sketch in islice((s for s in larger(settings) if s.unfolded_size() < 100), 60):
        game = sketch.game()
        truth = Truth(Case(game), settings)
        assert truth.value(game.start, None) == expectimax.value(game, game.start)
        assert truth.value(game.start, 3) == expectimax.limited_value(game, game.start, 3)


@pytest.mark.parametrize(
    ("value", "window", "right"),
    [
        (Fraction(4, 3), None, True),
        (4 / 3 + 1e-7, None, True),
        (4 / 3 + 1e-5, None, False),
        (Fraction(4, 3) + Fraction(1, 10**12), None, False),
        (1 - 1e-12, (-inf, 1), True),
        (0.99, (-inf, 1), False),
        (inf, None, False),
    ],
)
def test_floats_may_round_but_fractions_may_not(value, window, right):
    case, answer = Case(gamble(1), window=window), Answer(value, form="value")
    assert (judge(case, answer, Settings(chance="any")) is None) == right


@pytest.mark.parametrize(
    ("sure", "right"), [(Fraction(4, 3) - Fraction(1, 10**7), True), (1, False)]
)
def test_a_move_within_the_tolerance_is_optimal(sure, right):
    answer = Answer(move="stay", form="move")
    assert (judge(Case(gamble(sure)), answer, Settings(chance="any")) is None) == right


@pytest.mark.parametrize(
    ("body", "handles"),
    [
        ("return game.probability(state, 0)", True),
        ("mover = game.to_move(state); return mover == CHANCE", True),
        ("return 0 != game.to_move(state)", True),
        ("assert game.to_move(state) != 0", False),
        ("probability = 0.5; return game.to_move(state) > 0", False),
        ("return game.to_move(state) * game.payoff(state) == 0", False),
    ],
)
def test_the_source_shows_whether_it_handles_chance(body, handles):
    assert handles_chance(parsed(f"def solve(game, state): {body}"), "solve") == handles


def test_a_bare_flag_means_any():
    assert with_bare_chance(["--chance", "a.py", "--chance", "uniform", "--chance"]) == [
        *("--chance=any", "a.py", "--chance", "uniform", "--chance=any")
    ]


def test_a_cs188_expectimax_agent_passes():
    assert first_fault(f"{CHANCE}/cs188_expectimax.py:ExpectimaxAgent", adapter="cs188") is None


@pytest.mark.parametrize(
    "edit",
    [
        ("sum(below) / len(below)", "min(below)"),
        ("sum(below) / len(below)", "sum(below)"),
        ("sum(below) / len(below)", "sum(below) / len(below) if agent == 1 else min(below)"),
    ],
)
def test_a_faulty_cs188_expectimax_agent_fails(tmp_path, edit):
    path = variant(tmp_path, CHANCE / "cs188_expectimax.py", edit)
    assert first_fault(f"{path}:ExpectimaxAgent", 400, adapter="cs188") == "suboptimal-move"


def test_aima_code_must_not_divide_by_the_number_of_rolls(tmp_path):
    source = CHANCE / "aima_style.py"
    assert first_fault(f"{source}:expect", adapter="aima") is None
    twice = ("return total", "return total / len(rolls)")
    rolls = ("in game.chances(moved):", "in (rolls := game.chances(moved)):")
    path = variant(tmp_path, source, twice, rolls)
    assert first_fault(f"{path}:expect", 200, adapter="aima") == "suboptimal-move"


def test_aima_code_that_reuses_its_rolls_gets_no_verdict(tmp_path):
    path = variant(tmp_path, CHANCE / "aima_style.py", ("chances(moved)", "chances(game.initial)"))
    with pytest.raises(UsageError, match="no roll is due"):
        first_fault(f"{path}:expect", adapter="aima")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"chance": "any", "adapter": "easyai"}, "easyai cannot show games with --chance"),
        ({"chance": "any", "must_prune": True}, "must-prune has no meaning"),
        ({"chance": "any", "returns": "wins"}, "yes-or-no search has no meaning"),
        ({"game": gamble(1)}, "does not cover this game: it has chance"),
        ({"game": gamble(1), "chance": "uniform"}, "not equally likely"),
    ],
)
def test_what_lacks_chance_refuses_it(tmp_path, options, cause):
    with pytest.raises(UsageError, match=cause):
        quick_check(f"{solver_file(tmp_path, '')}:minimax", **options)
