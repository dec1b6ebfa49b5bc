import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import plyproof
from tests.support import PLYPROOF, quick_check, solver_file, violation


def solver(tmp_path, body):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return solver_file(tmp_path, f"import os, sys, time\ndef solve(game, state):\n{lines}")


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("return 1 / 0", "exception", "mine.py:9"),
        ("return game.payoff(state)", "exception", "not terminal"),
        ("return game.play(state, 'zz')", "exception", "not a move"),
        ("return solve(game, state)", "exception", "RecursionError"),
        ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt"),
        ("input()", "exception", "EOFError"),
        ("hoard = []\nwhile True: hoard.append(bytes(10**7))", "exception", "MemoryError"),
        ("while True: pass", "hang", "still running"),
        ("while True: print('x' * 100)", "hang", "still running"),
        ("while True: game.moves(state)", "hang", "still"),
        ("time.sleep(1000)", "hang", "no answer"),
        ("sys.exit(0)", "crash", "SystemExit"),
        ("os._exit(3)", "crash", "status 3"),
        ("os.kill(os.getpid(), 11)", "crash", "signal 11"),
        ("os.kill(os.getppid(), 9)", "wrong-value", "None"),
        ("pass", "wrong-value", "None"),
        ("return minimax(game, state)[0], 'zz'", "illegal-move", "no move zz"),
        ("return minimax(game, state)[0], None", "missing-move", "no move"),
        ("return float('nan')", "wrong-value", "nan"),
        ("return 10**400", "wrong-value", "The value is 0"),
        ("raise ValueError('\\x1b[2J')", "exception", "\\x1b[2J"),
    ],
)
def test_an_unruly_solver_gets_a_verdict(tmp_path, body, kind, words):
    result = quick_check(solver(tmp_path, body), timeout=0.3, memory=200, save_in=tmp_path)
    assert violation(result) == kind
    assert words in str(result)
    assert len(result.counterexample.case.game.positions) == 2


@pytest.mark.parametrize(
    "body",
    [
        "print('thinking'); os.write(1, b'x'); os.write(2, b'y')",
        "game.moves(state).clear()",
        "import copy; game = copy.deepcopy(game)",
    ],
)
def test_odd_habits_are_no_fault(tmp_path, body):
    assert quick_check(solver(tmp_path, f"{body}\nreturn minimax(game, state)"), games=60)


def test_a_slow_solver_is_not_called_hung(tmp_path):
    body = "for _ in range(50_000): game.moves(state)\nreturn minimax(game, state)"
    assert quick_check(solver(tmp_path, body), games=5)


def test_a_failure_that_needs_earlier_games_is_a_note(tmp_path):
    body = "return solve.__dict__.setdefault('first', minimax(game, state))"
    result = quick_check(solver(tmp_path, body), games=30)
    assert result.verdict == "pass"
    assert "keeps something between calls" in result.notes[0]


def test_a_move_0_that_is_taken_for_false_is_found(tmp_path):
    body = "value, move = minimax(game, state)\nreturn value, move or None"
    result = quick_check(solver(tmp_path, body), save_in=tmp_path)
    assert violation(result) == "missing-move"
    assert violation(quick_check(result.target, game=result.saved)) == "missing-move"


def test_a_closure_can_be_checked():
    bonus = 1
    assert violation(quick_check(lambda game, state: bonus)) == "wrong-value"


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_is_left_behind(tmp_path, stop):
    pids = tmp_path / "pids"
    body = (
        "import signal, subprocess\n"
        "signal.signal(signal.SIGIO, signal.SIG_IGN)  # as on macOS\n"
        "sleeper = subprocess.Popen(['sleep', '60'])\n"
        f"with open({str(pids)!r}, 'w') as file: print(os.getpid(), sleeper.pid, file=file)\n"
        "while True: pass"
    )
    checker = subprocess.Popen(
        [*PLYPROOF, "check", solver(tmp_path, body), "--timeout", "30"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
    )
    assert eventually(lambda: pids.exists() and pids.read_text())
    os.kill(checker.pid, stop)
    assert b"Traceback" not in checker.communicate(timeout=30)[1]
    assert eventually(lambda: not any(map(is_running, pids.read_text().split())))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def solve(:", "mine.py:7: syntax error"),
        ("import no_such_library", "No module named 'no_such_library'"),
        ("input()", "reads input while it is being imported"),
        ("raise SystemExit", "exits while it is being imported"),
        ("import os; os._exit(1)", "could not be loaded"),
        ("import time; time.sleep(60)", "still being imported"),
        ("def other(): pass", "It defines: minimax, other"),
        ("solve = 3", "not a function"),
        ("class solve: pass", "a class"),
        ("solve = max", "signature cannot be read"),
        ("def solve(*args): pass", "cannot read the signature"),
        ("def solve(board): pass", "--as"),
        ("def solve(game, state, flavour): pass", "--bind flavour="),
        ("def solve(game, state, alpha): pass", "both `alpha` and `beta`"),
        ("def solve(game, state): return 1, 2, 3", "returned (1, 2, 3)"),
        ("def solve(game, state): return 1, None, 3", "returned (1, None, 3)"),
    ],
)
def test_a_file_that_cannot_be_checked_says_why(tmp_path, source, words):
    with pytest.raises(plyproof.UsageError) as error:
        quick_check(f"{solver_file(tmp_path, source)}:solve", timeout=0.5)
    assert words in str(error.value)
