import json
import shlex
import shutil

import pytest

from tests.support import SAMPLES, run_plyproof

QUICK = ["--games", "2000", "--up-to", "tested"]


@pytest.fixture
def project(tmp_path):
    shutil.copy(SAMPLES / "faulty" / "root_tie_takes_cutoff_bound.py", tmp_path / "mine.py")
    shutil.copy(SAMPLES / "correct" / "pvs_null_window.py", tmp_path / "good.py")
    return tmp_path


def test_a_failure_is_drawn_saved_and_replayed(project):
    first = run_plyproof("check", "mine.py", cwd=project)
    assert first.returncode == 1
    assert "← your solver plays this" in first.stdout
    assert "never looked at" in first.stdout
    assert "Likely cause: the search of b was cut off" in first.stdout
    replay = shlex.split(first.stdout.partition("Replay: plyproof ")[2])
    assert replay == ["check", "mine.py:solve", "--game", ".plyproof/mine-solve.json"]
    assert run_plyproof(*replay, cwd=project).returncode == 1
    assert run_plyproof("check", "good.py", *replay[2:], cwd=project).returncode == 0
    # One game is too few to find the fault, so only the saved case can.
    assert run_plyproof("check", "mine.py", "--games", "1", cwd=project).stdout == first.stdout


def test_each_target_gets_its_own_line(project):
    done = run_plyproof("check", "mine.py", "absent.py", "good.py", "--json", *QUICK, cwd=project)
    failed, broken, passed = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert failed["counterexample"]["violation"] == "suboptimal-move"
    assert failed["counterexample"]["game"]["format"] == "plyproof-game/1"
    assert broken["verdict"] == "error"
    assert (passed["target"], passed["verdict"]) == ("good.py:solve", "pass")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["good.py:absent"], "has no `absent`"),
        (["good.py", "--view", "side"], "view"),
        (["good.py", "--payoffs", "1..1"], "low to high"),
        (["good.py", "--payoffs", "lots"], "two whole numbers"),
        (["good.py", "--game", "good.py"], "not valid JSON"),
        (["good.py", "--depth", "2"], "--game"),
        (["good.py", "--as", "absent"], "absent"),
    ],
)
def test_bad_usage_exits_with_2(project, words, cause):
    done = run_plyproof("check", *words, *QUICK, cwd=project)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
