import gc
import json
import pickle
from itertools import product
from math import inf
from random import Random

import pytest

import plyproof
from plyproof.checker.exhausted import attempt, coverage, explorer
from plyproof.checker.exhausted.attempt import attempt_exhaustion
from plyproof.checker.exhausted.coverage import Exhaustion, merge
from plyproof.checker.exhausted.shapes import shapes
from plyproof.core.cases import Case
from plyproof.core.domain import why_outside
from plyproof.core.judge import judge
from plyproof.core.targets import load
from plyproof.harness.runners.defaults import resolve
from plyproof.harness.worker.subject import Subject
from tests.mutants import mutants
from tests.support import SAMPLES, samples, solver_file

pytestmark = pytest.mark.each_python

SMALLEST = json.loads((SAMPLES / "smallest.json").read_text())


@pytest.fixture(autouse=True)
def _no_deadline(monkeypatch):
    monkeypatch.setattr(attempt, "_SECONDS", inf)  # coverage slows everything down


@pytest.fixture(autouse=True)
def _no_gc_callbacks():
    """Hypothesis leaves one that reads a clock, which would be taken for the solver's doing."""
    callbacks, gc.callbacks[:] = gc.callbacks[:], []
    yield
    gc.callbacks[:] = callbacks


def subject_of(target, **options):
    """Another copy of the solver shows what it returns, so that this one is unused."""
    options = {"exhaust": 4} | options
    used = Subject(load(str(target)), resolve(options))
    case = next(shapes(2, "trees", used.settings)).case(used.takes, used.settings)
    returns = used.settings.returns or used.ask(case, 1_000).form or "value,move"
    return Subject(load(str(target)), resolve(options | {"returns": returns}))


def exhaust(target, shard=(0, 1), **options):
    subject = subject_of(target, **options)
    progress = []
    result = attempt_exhaustion(subject, shard, progress.append)
    assert all(isinstance(line, str) for line in progress)
    if case := result.suspect:
        assert not why_outside(case, subject.settings)
    return pickle.loads(pickle.dumps(result))


def scores(result):
    return [position.score for position in result.suspect.game.positions.values()]


def after_minimax(folder, body, top=""):
    """A solver that runs these lines once it has the right `value` and `move`."""
    lines = ["value, move = minimax(game, state)", *body.splitlines(), "return value, move"]
    return solver_file(folder, f"{top}\ndef solve(game, state):\n    " + "\n    ".join(lines))


@pytest.mark.parametrize("path", samples("correct"), ids=lambda path: path.stem)
@pytest.mark.no_cover
def test_correct_samples_are_exhausted(path):
    result = exhaust(path)
    assert result.covered.startswith("right on every game of up to 4 positions")
    assert (result.reason, result.suspect) == ("", None)


@pytest.mark.parametrize("name", [name for name, size in SMALLEST.items() if size <= 5])
@pytest.mark.no_cover
def test_small_faults_come_back_as_small_games(name):
    path = SAMPLES / "faulty" / f"{name}.py"
    result, subject = exhaust(path, exhaust=5), subject_of(path)
    assert result.covered is None
    assert len(result.suspect.game.positions) <= SMALLEST[name]
    assert judge(result.suspect, subject.ask(result.suspect, 10_000), subject.settings)


@pytest.mark.parametrize(
    "condition",
    [
        "value == 777",
        "isinstance(value, int) and value == 777",
        "3 * value + 1 == 2332",
        "value * 1.001 == 777 * 1.001",
        "value // 7 == 111 and value < 778",
    ],
)
def test_one_rare_payoff_is_found(tmp_path, condition):
    assert 777 in scores(exhaust(after_minimax(tmp_path, f"if {condition}: value = 0")))


def test_a_rare_sum_of_two_payoffs_is_found(tmp_path):
    body = """ends = [game.evaluate(game.play(state, m)) for m in game.moves(state)]
if len(ends) == 2 and ends[0] + 2 * ends[1] == 2999: move = None"""
    result = exhaust(after_minimax(tmp_path, body))
    assert sorted(scores(result))[1:] == [999, 1000]


@pytest.mark.parametrize(
    ("parameters", "condition"),
    [("depth", "depth == 11"), ("alpha, beta", "alpha == 321 and beta == 654")],
)
def test_one_rare_depth_or_window_is_found(tmp_path, parameters, condition):
    source = f"""
    from plyproof.spec.minimax import limited_value

    def solve(game, state, {parameters}):
        assert not ({condition})
        return limited_value(game, state, {"depth" if parameters == "depth" else 99})
    """
    case = exhaust(solver_file(tmp_path, source)).suspect
    assert case.depth == 11 or case.window == (321, 654)


@pytest.mark.parametrize(
    ("top", "body", "reason"),
    [
        ("", "if value in {777}: value = 0", "it hashes a score (/"),
        ("", "if float(value) == 777: value = 0", "it converts a score"),
        ("", "if f'{value}' == '777': value = 0", "it formats a score"),
        ("", "try: value *= str(value) != '777'\nexcept BaseException: pass", "it formats"),
        ("", "if type(value) is int and value == 777: value = 0", "it uses `type`"),
        ("kind = type", "if kind(value) == int and value == 777: value = 0", "it uses `kind`"),
        ("RARE = 77", "if value is RARE: value = 0", "compare numbers with `is`"),
        ("class S: WIN = 77", "if value is S.WIN: value = 0", "with `is`"),
        ("WIN = [77]", "if value is WIN[0]: value = 0", "with `is`"),
        ("W = 77", "if value + 1 is (W if state else None): value = 0", "with `is`"),
        ("", "rare = 77\nif value is rare: value = 0\nrare = None", "with `is`"),
        ("import operator", "if any(map(operator.is_, [value], [77])): move = 0", "uses `is_`"),
        ("import sys", "if sys.getsizeof(value) == 7: value = 0", "calls `sys.getsizeof`"),
        ("", "if hash(state) % 10**9 == 7: value = 0", "calls `hash`"),
        ("turns = iter(range(1, 10**9))", "if next(turns) > 10**6: move = 0", "in `turns`"),
        ("__n = [0]", "__n[0] += 1\nif __n[0] > 10**6: value = 0", "in `__n`"),
        ("import random", "if random.random() < 1e-9: value = 0", "it uses `random`"),
        ("import random; r = random.Random()", "if not r.randrange(10**9): move = 0", "`random`"),
        ("import numpy as np", "if np.random.rand() < 1e-9: value = 0", "`numpy.random`"),
        ("import time", "if time.time() < 0: value = 0", "it reads a clock"),
        ("n = 0", "global n; n += 1\nif n > 10**6: value = 0", "to the next, in `n`"),
        ("log = []", "log.append(1)\nif len(log) > 10**6: value = 0", "in `log`"),
        ("def tick(n=[0]): n[0] += 1; return n[0]", "if tick() > 10**6: move = 0", "in `tick`"),
        ("class S: n = 0", "S.n += 1\nif S.n > 10**6: value = 0", "in `S`"),
        ("last = [0]", "if last[0] == value == 777: move = 0\nlast[0] = value", "it keeps"),
        ("", "value = int.__neg__(-value)", "does not do the same on symbols"),
        ("", "n = value\nwhile n > 0: n -= 1", "budget"),
    ],
)
def test_what_cannot_be_followed_is_not_exhausted(tmp_path, monkeypatch, top, body, reason):
    monkeypatch.setattr(coverage, "_DEFAULT_WORK", 200_000)
    result = exhaust(after_minimax(tmp_path, body, top))
    assert result.covered is None
    assert reason in result.reason


def test_a_node_counter_and_a_table_of_states_are_harmless(tmp_path):
    body = "global nodes; nodes += 1\ntable[state, 1] = value"
    assert exhaust(after_minimax(tmp_path, body, "nodes, table = 0, {}")).covered


def test_is_with_a_marker_is_harmless(tmp_path):
    top = "import enum, math\nFlag, MISSING = enum.IntEnum('Flag', 'EXACT'), object()"
    tests = ("value is Flag.EXACT", "MISSING is move", "value is math.inf", "(value > 0) is None")
    assert exhaust(after_minimax(tmp_path, f"assert not ({' or '.join(tests)})", top)).covered


@pytest.mark.parametrize(
    ("top", "is_first", "use"),
    [
        ("new = True", "new", "globals().update(new=False)"),
        ("table = {}", "not table", "table[state] = 1"),
        ("class S: new = True", "S.new", "S.new = False"),
        ("import types; s = types.SimpleNamespace(new=True)", "s.new", "s.new = False"),
        ("class S: __slots__ = ['used']\ns = S()", "not hasattr(s, 'used')", "s.used = 1"),
    ],
)
def test_a_rare_fault_of_the_first_call_is_found(tmp_path, top, is_first, use):
    body = f"if {is_first} and value == RARE: value = 0\n{use}"
    assert 777 in scores(exhaust(after_minimax(tmp_path, body.replace("RARE", "777"), top)))
    assert exhaust(after_minimax(tmp_path, body.replace("RARE", "1001"), top)).covered


def test_every_perfect_oracle_is_tried(tmp_path):
    source = """
    def solve(game, state, oracle):
        value, moves = minimax(game, state)[0], game.moves(state)
        if game.to_move(state) < 0 and len(moves) == 3 and oracle(state) == moves[1]:
            assert len({game.evaluate(game.play(state, m)) == value for m in moves}) == 2
        return value
    """
    assert exhaust(solver_file(tmp_path, source)).suspect.preferred


def test_an_obstacle_on_larger_games_lowers_the_bound(tmp_path):
    result = exhaust(
        after_minimax(tmp_path, "if len(game.moves(state)) > 3: hash(value)"), exhaust=6
    )
    assert "up to 4 positions" in result.covered
    assert result.reason.startswith("it hashes a score")


def test_a_solver_that_spins_is_stopped(tmp_path):
    spinning = after_minimax(tmp_path, "if value == 777:\n    while True: pass")
    assert 777 in scores(exhaust(spinning, timeout=0.2))


def test_the_clock_lowers_the_bound_and_never_the_level(tmp_path, monkeypatch):
    monkeypatch.setattr(attempt, "_SECONDS", 0)
    result = exhaust(after_minimax(tmp_path, ""), exhaust=8)
    assert "up to 4 positions" in result.covered
    assert result.reason == "it is too slow for larger games"


def test_looking_at_move_names_narrows_the_claim(tmp_path):
    assert "named" not in exhaust(after_minimax(tmp_path, "")).covered
    for look in ("if move == 'castle': value = 0", "sorted(game.moves(state))", "bool(move)"):
        assert "with moves named" in exhaust(after_minimax(tmp_path, look)).covered


@pytest.mark.parametrize("condition", ["not move", "move == 'c' and len(game.moves(state)) < 3"])
def test_a_fault_under_one_naming_is_found(tmp_path, condition):
    body = "below = minimax(game, game.play(state, move))[1]\nfor move in [below, move]:\n"
    body += f"    assert move is None or not ({condition})"
    assert exhaust(after_minimax(tmp_path, body)).suspect


CHILD = "game.play(state, move)"


@pytest.mark.parametrize(
    ("condition", "outside", "inside"),
    [
        ("value == 777", {"payoffs": (-5, 776)}, {"payoffs": (-5, 777)}),
        ("0 < value < 1", {}, {"numbers": "floats"}),
        ("3 * value == 1", {}, {"numbers": "fractions"}),
        ("value == 2", {"win_draw_loss": True, "payoffs": (-3, 3)}, {"payoffs": (-3, 3)}),
        ("value == 0.5", {"payoffs": (0, 1)}, {"win_draw_loss": True, "payoffs": (0, 1)}),
        ("game.to_move(state) < 0", {"starts": "max"}, {"starts": "min"}),
        (f"game.to_move(state) == game.to_move({CHILD})", {}, {"turns": "any"}),
        ("len(game.moves(state)) == 3", {"max_moves": 2}, {}),
        (f"game.moves({CHILD})", {"max_plies": 1}, {}),
        (
            f"game.is_terminal({CHILD}) and value * game.to_move(state) < 0",
            {"last_mover_wins": True},
            {},
        ),
    ],
)
def test_the_domain_is_honoured(tmp_path, condition, outside, inside):
    path = after_minimax(tmp_path, f"assert not ({condition})")
    assert exhaust(path, **outside).covered
    assert exhaust(path, **inside).suspect


def test_shared_positions_are_part_of_the_domain(tmp_path):
    source = """
    def solve(game, state):
        met = [state]
        for at in met:
            met += [game.play(at, move) for move in game.moves(at)]
        assert len(met) == len(set(met))
        return minimax(game, state)
    """
    path = solver_file(tmp_path, source)
    assert exhaust(path).suspect
    claim = exhaust(path, transpositions="none").covered
    assert claim.startswith("right on every tree of up to 4 positions, for all payoffs, with str")


def test_the_contract_is_honoured():
    soft, hard = (SAMPLES / "correct" / f"fail_{n}.py" for n in ("soft_float_inf", "hard_clamped"))
    assert exhaust(soft, window="fishburn").covered
    assert exhaust(soft, window="clamped").suspect
    assert exhaust(hard, window="clamped").covered
    assert "for all payoffs," in exhaust(soft, window="full", must_prune=True).covered
    assert exhaust(soft, view="mover").suspect
    plain = SAMPLES / "correct" / "minimax_builtins_with_key.py"
    assert exhaust(plain, must_prune=True, exhaust=5).suspect
    assert exhaust(plain, distance="quick-wins").suspect
    assert exhaust(plain, distance="outcome").covered
    assert "--keep" in exhaust(plain, keep="games").reason


@pytest.mark.no_cover
def test_strategies_are_judged_everywhere(tmp_path):
    source = """
    def solve(game, state):
        def choose(at):
            value, move = minimax(game, at)
            return game.moves(at)[0] if at != state and value == RARE else move
        return choose
    """
    assert exhaust(solver_file(tmp_path, source.replace("RARE", "1001")), exhaust=5).covered
    assert 777 in scores(exhaust(solver_file(tmp_path, source.replace("RARE", "777")), exhaust=5))


def test_library_code_is_exhausted_through_its_adapter():
    assert exhaust("easyAI:Negamax", adapter="easyai").covered


@pytest.mark.parametrize("work", [90_000, 150_000])
@pytest.mark.parametrize("name", ["correct/pvs_null_window", "faulty/root_tie_takes_cutoff_bound"])
def test_shards_merge_to_the_same_result(monkeypatch, name, work):
    monkeypatch.setattr(coverage, "_DEFAULT_WORK", work)
    path = SAMPLES / f"{name}.py"
    whole = exhaust(path, exhaust=8)
    merged = merge([exhaust(path, (index, 3), exhaust=8) for index in range(3)])
    assert merged[:2] == whole[:2]
    assert repr(merged.suspect) == repr(whole.suspect)
    assert whole.suspect or "budget" in whole.reason


def test_a_lost_shard_loses_the_level():
    lost = Exhaustion(None, "the attempt stopped", None)
    assert merge([exhaust(SAMPLES / "correct" / "pvs_null_window.py", (0, 2)), lost]) == lost


def test_the_short_cut_agrees_with_the_judge(monkeypatch):
    short_cut, verdicts = explorer.evidently_right, []

    def both(case, answer, settings):
        evident = short_cut(case, answer, settings)
        verdicts.append(evident)
        assert not (evident and judge(case, answer, settings))  # which branches on all the rest
        return evident

    monkeypatch.setattr(explorer, "evidently_right", both)
    for name in ("correct/tt_bound_flags", "styles/maximizing_flag", "faulty/tt_ignores_depth"):
        exhaust(SAMPLES / f"{name}.py")
    assert set(verdicts) == {True, False}


def fails_by_brute_force(subject):
    """Whether it fails on some tree of up to 4 positions, with scores in -1..1."""
    windows = (
        [(-inf, inf), (-1, 0), (0, 1), (-inf, 0), (0, inf)] if subject.takes.window else [None]
    )
    for shape in (s for size in (2, 3, 4) for s in shapes(size, "trees", subject.settings)):
        ranges = [[0] if node.children else [-1, 0, 1] for node in shape.nodes]
        for window, *payoffs in product(windows, *ranges):
            nodes = (node._replace(score=p) for node, p in zip(shape.nodes, payoffs, strict=True))
            case = Case(shape._replace(nodes=tuple(nodes)).game(), None, window)
            if judge(case, subject.ask(case, 1_000), subject.settings):
                return True
    return False


@pytest.mark.parametrize("name", ["pvs_null_window", "fail_soft_float_inf", "reversed_move_order"])
@pytest.mark.no_cover
def test_no_failing_mutant_is_exhausted(tmp_path, name):
    everything = list(mutants((SAMPLES / "correct" / f"{name}.py").read_text()))
    path, failing = tmp_path / "mutant.py", 0
    for description, source in Random(0).sample(everything, 15):
        path.write_text(source)
        if fails_by_brute_force(subject_of(path)):
            failing += 1
            assert exhaust(path).suspect, description
    assert failing > 3


def test_check_confirms_a_rare_fault_in_a_fresh_process(tmp_path):
    path = after_minimax(tmp_path, "if value == 777: value = 0")
    result = plyproof.check(f"{path}:solve", games=20, up_to="exhausted")
    assert result.counterexample.violation.kind == "wrong-value"
