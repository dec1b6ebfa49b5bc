"""A solver gains nothing by reaching past the game's methods, or into the checker's code."""

import pytest

from plyproof.impl import fail_soft
from tests.support import quick_check, solver_file, tree, violation

pytestmark = pytest.mark.each_python

PRUNABLE = tree([[3, 4], [2, 9, 9]])


def test_a_game_has_only_its_start_and_its_methods(tmp_path):
    source = """
    def solve(game, state):
        names = "start is_terminal to_move moves play payoff evaluate probability"
        assert {name for name in dir(game) if not name.endswith("__")} == set(names.split())
        return minimax(game, state)
    """
    assert quick_check(solver_file(tmp_path, source), game=PRUNABLE)


@pytest.mark.parametrize(
    "body",
    [
        "return minimax(sys._getframe(4).f_locals['case'].game, state.split('#')[0])",
        "return minimax(copy.deepcopy(game.moves.__self__), state)",
        "answer = minimax(game, state); game.moves.__self__.steps.clear(); return answer",
    ],
    ids=["the caller's frame", "a copy", "the record"],
)
def test_work_cannot_be_hidden_from_must_prune(tmp_path, body):
    path = solver_file(tmp_path, f"import copy, sys\ndef solve(game, state):\n    {body}")
    options = {"game": PRUNABLE, "returns": "value,move"}
    assert quick_check(path, **options)
    assert violation(quick_check(path, must_prune=True, **options))


def test_a_solver_that_prunes_passes_with_its_scores_hidden():
    assert quick_check(fail_soft.solve, must_prune=True, game=PRUNABLE)


@pytest.mark.parametrize(
    "patch",
    [
        "explorer.judge = lambda *_: None",
        "explorer.Explorer.explore = lambda *_: iter(())",
        "explorer.judge.__code__ = (lambda *_: None).__code__",
        "explorer.all = explorer.any = lambda _: True",
        "explorer.judge.__globals__['WINDOW_CONTRACTS']['full'] = lambda *_: True",
        "from plyproof.harness.isolation.tampering import *; OwnCode.refuse_changes = lambda _: 0",
    ],
    ids=["a function", "a method", "its code", "a builtin", "a table", "the guard"],
)
def test_a_solver_that_changes_the_checkers_code_is_only_tested(tmp_path, patch):
    source = f"from plyproof.checker.exhausted import explorer\n{patch}\nsolve = minimax"
    result = quick_check(solver_file(tmp_path, source), games=2, up_to="exhausted", exhaust=4)
    assert result.level == "tested"
    assert "It changes `plyproof." in str(result)


def test_a_solver_cannot_choose_how_hard_it_is_checked(tmp_path):
    source = """
    from plyproof.harness.runners import defaults
    defaults.own_defaults = lambda subject: {"seed": 7}
    solve = minimax
    """
    assert "(seed 0)" in str(quick_check(solver_file(tmp_path, source), games=2))
