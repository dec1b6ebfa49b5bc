"""On a long game, a solver that is slow must be told from one that never ends."""

import pytest

from plyproof import UsageError
from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.checker.tested.run import find_fault
from plyproof.core.cases import Violation
from plyproof.core.progress import silent
from plyproof.core.settings import Settings
from plyproof.core.targets import target_of
from plyproof.games.generated.sketch import Node, Sketch
from plyproof.harness.runners.python import PythonRunner
from tests.support import quick_check, solver_file

LINE = Sketch((*(Node((-1) ** ply, 0, (ply + 1,)) for ply in range(30)), Node(1, 0, ())))


def search_from_a_long_line(path):
    settings = Settings(returns="value,move", games=20, timeout=0.2)
    runner = PythonRunner(target_of(path))
    try:
        examiner = Examiner(runner, settings, runner.takes(settings))
        suspect = Suspect(LINE, Violation("hang", ""))
        return find_fault(examiner, suspect, silent, lambda: None)
    finally:
        runner.stop()


TWICE = """
    def solve(game, state):
        if game.is_terminal(state):
            return game.payoff(state), None
        best = max if game.to_move(state) > 0 else min
        move = best(game.moves(state), key=lambda m: solve(game, game.play(state, m))[0])
        return solve(game, game.play(state, move))[0], move
    """
SLEEPY = """
    import time

    def solve(game, state):
        time.sleep(0.002)
        below = [solve(game, game.play(state, move)) for move in game.moves(state)]
        return (max if game.to_move(state) > 0 else min)(below, default=game.evaluate(state))
    """


@pytest.mark.parametrize("domain", [{}, {"max_plies": 1, "max_moves": 2}], ids=str)
def test_a_slow_solver_gets_smaller_games_and_no_blame(tmp_path, domain):
    result = quick_check(solver_file(tmp_path, SLEEPY), games=900, timeout=0.15, **domain)
    assert result.verdict == "pass"
    assert 0 < result.games < 900
    assert "it is slow" in result.notes[0]


def test_a_given_game_that_takes_too_long_gets_no_verdict(tmp_path):
    with pytest.raises(UsageError, match="may only be slow"):
        quick_check(solver_file(tmp_path, TWICE), game=LINE.game(), timeout=0.1)


def test_searching_the_best_move_twice_is_no_fault(tmp_path):
    tested = search_from_a_long_line(solver_file(tmp_path, TWICE))
    assert tested.games == 20
    assert "up to 10 plies" in tested.notes[0]


def test_a_loop_that_only_a_long_game_starts_is_a_hang(tmp_path):
    source = """
        def solve(game, state):
            plies, end = 0, state
            while game.moves(end):
                plies, end = plies + 1, game.play(end, game.moves(end)[0])
            while plies > 14:
                game.moves(state)
            return minimax(game, state)
        """
    found = search_from_a_long_line(solver_file(tmp_path, source))
    assert (found.violation.kind, len(found.case.game.positions)) == ("hang", 16)
