import linecache
from itertools import islice
from textwrap import dedent

import pytest

from plyproof.auditor.calls.origin.locate import locate
from plyproof.core.cases import FULL_WINDOW, Case
from plyproof.core.judge import judge
from plyproof.core.settings import Settings
from plyproof.core.targets import Target, load
from plyproof.games.generated.sketch import Node, Sketch
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.harness.runners.python import PythonRunner
from plyproof.harness.worker.subject import Subject
from tests.support import SAMPLES, samples, tree

SETTINGS = Settings()
# Few random games meet one position three times, under the windows that show a stale flag.
THREE_VISITS = Sketch(
    (
        *(Node(1, 0, (1, 4)), Node(-1, 0, (2, 3, 5)), Node(1, 0, (7, 4)), Node(1, -1, ())),
        *(Node(-1, 0, (5,)), Node(1, 0, (6, 7)), Node(-1, -1, ()), Node(-1, 0, ())),
    )
)
SKETCHES = [
    *islice(tiny(SETTINGS), 300),
    THREE_VISITS,
    *islice((s for s in larger(SETTINGS) if s.unfolded_size() < 1_000), 1_000),
]
# The text of the line to point at. The other faults are in the move or out of sight.
LINES = {
    "aspiration_no_research": "return game.to_move(state) * value, move",
    "best_starts_at_zero": "return best, choice",
    "cutoff_one_point_early": "return best",
    "depth_off_by_one": "_value(game, game.play(state, m), depth)",
    "min_cutoff_on_wrong_bound": "            return value",
    "negamax_leaf_not_signed": "return game.payoff(state), None",
    "pruning_assumes_payoff_range": "return side * best, choice",
    "pvs_no_research": "-alpha - 1, -alpha)",
    "pvs_research_at_reduced_depth": "depth - 2",
    "pvs_zero_width_window": "-alpha, -alpha)",
    "return_inside_loop": "        return best, choice",
    "root_always_maximises": "_minimax(game, state, True)",
    "root_passes_own_side_to_children": "scores = {m: _value(",
    "terminal_check_missing": "return side * best, choice",
    "tt_bounds_stored_as_exact": "return memo[node]",
    "tt_fail_low_stored_as_exact": "return exact[node]",
    "tt_flags_swapped": "return value, move",
    "tt_ignores_depth": ("return low, None", "return high, None"),
    "tt_overwrite_keeps_old_flag": "return value, None",
    "tt_probe_skips_flag_check": "return alpha, None",
    "tt_reused_when_only_alpha_fits": "return value",
    "tt_tie_with_beta_stored_as_exact": "return value, move",
    "window_not_negated": "move), alpha, beta)",
    "window_not_swapped": "-alpha, -beta)",
}


def failing_case(subject):
    cases = (sketch.case(subject.takes, SETTINGS) for sketch in SKETCHES)
    return next(case for case in cases if judge(case, subject.ask(case, 20_000), SETTINGS))


def located(path):
    subject = Subject(load(str(path)), SETTINGS)
    location = locate(subject, failing_case(subject))
    return location and linecache.getline(str(path), location.line)


def located_in(source, folder):
    (folder / "mine.py").write_text(dedent(source))
    return located(folder / "mine.py")


@pytest.mark.parametrize("sample", samples("faulty"), ids=lambda path: path.stem)
def test_a_fault_is_located_rightly_or_not_at_all(sample):
    line, expected = located(sample), LINES.get(sample.stem)
    if expected is None:
        assert line is None
    else:
        assert any(text in line for text in ([expected] if isinstance(expected, str) else expected))


@pytest.mark.parametrize("sample", samples("correct") + samples("styles"), ids=lambda p: p.stem)
def test_no_call_of_a_correct_solver_is_blamed(sample):
    subject = Subject(load(str(sample)), SETTINGS)
    sketch = next(s for s in SKETCHES if 100 < s.unfolded_size() < 200 and s.depth > 2)
    assert locate(subject, sketch.case(subject.takes, SETTINGS)) is None


def test_a_window_is_found_under_any_names_and_an_unusual_view_is_not_blamed(tmp_path):
    source = """
        def gain(game, node, floor, roof):  # for the player who has just moved
            if game.is_terminal(node):
                return -game.to_move(node) * game.payoff(node)
            for move in game.moves(node):
                roof = min(roof, -gain(game, game.play(node, move), -roof, -floor))
                if roof <= floor:
                    break
            return roof

        def solve(game, state):
            return game.to_move(state) * gain(game, state, -9999, 9999)
    """
    assert "game.to_move(state) * gain" in located_in(source, tmp_path)


def test_the_caller_of_the_wrong_players_function_is_blamed(tmp_path):
    source = (SAMPLES / "styles" / "mutual_recursion.py").read_text().replace("== 1", "!= 1")
    assert "return search(" in located_in(source, tmp_path)


def test_a_recursion_that_gives_no_scores_is_not_blamed(tmp_path):
    source = """
        def size(game, state):
            return 1 + sum(size(game, game.play(state, move)) for move in game.moves(state))

        def solve(game, state):
            return size(game, state)
    """
    assert located_in(source, tmp_path) is None


def test_it_runs_as_a_task_in_a_worker():
    runner = PythonRunner(Target(str(SAMPLES / "faulty" / "cutoff_one_point_early.py")))
    try:
        case = Case(tree([-1, 0]), window=(FULL_WINDOW[0], 0))
        location = runner.call(locate, case, settings=SETTINGS, seconds=60)
    finally:
        runner.stop()
    assert location.sentence == (
        f"First wrong at {location.file}:20, in solve at position P0, with the window (-inf, 0). "
        "For Max, it returned -1, but the position has a value of exactly 0. "
        "It made calls for only 1 of its 2 moves, and its result is no cutoff."
    )
