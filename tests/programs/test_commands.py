"""Whole programs, as a student, a test suite and a course's staff check them."""

import csv
import json
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import plyproof
from plyproof.cli.app import app
from tests.programs.twins import ORIGINALS, TWINS
from tests.support import ROOT, SAMPLES, run_plyproof

FAULTY, MENDED = (ROOT / "examples" / name for name in ("tictactoe.py", "tictactoe_mended.py"))
FAULTY_LINE = FAULTY.read_text().splitlines().index("        best = 0") + 1
QUICK = "--games 100 --up-to tested"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def test_a_fault_replays_until_the_program_is_mended():
    shutil.copy(FAULTY, "game.py")
    done = run(f"check game.py {QUICK} --json")
    record = json.loads(done.stdout)
    assert (done.exit_code, record["target"], record["verdict"]) == (1, "game.py", "fail")
    place = {"part": "search", "file": "game.py", "line": FAULTY_LINE}
    assert record["fault"].items() >= place.items()

    replay = record["replay"].removeprefix("plyproof ")
    again = run(replay)
    assert again.exit_code == 1
    assert f"game.py:{FAULTY_LINE}, in minimax" in again.stdout
    assert all(row.strip() in again.stdout for row in record["fault"]["board"])

    shutil.copy(MENDED, "game.py")
    assert run(replay).exit_code == 0


def test_a_damaged_fault_file_is_blamed_and_not_the_program():
    Path("fault.json").write_text('{"format": "plyproof-fault/1", "part"')
    done = run(f"check {FAULTY} --game fault.json")
    assert done.exit_code == 2
    assert "fault.json" in done.stderr
    assert "imported" not in done.stderr


def test_a_pass_gives_the_level_of_each_part_and_repeats_with_its_seed():
    coins = ORIGINALS["coins.py"]
    line = f'check {coins.write(Path())} --call "{coins.call}" --up-to tested --seed 7 --json'
    first, second = (run(line).stdout for _ in range(2))
    assert first == second
    parts = {"search": "tested", "move": "tested", "rules": None}
    expected = {"target": "coins.py", "verdict": "pass", "level": "tested", "parts": parts}
    assert json.loads(first).items() >= expected.items()


def test_each_of_two_searches_gets_its_own_verdict():
    result = plyproof.check(TWINS["window-is-not-swapped"].write(Path()), games=100, up_to="tested")
    verdicts = {check.target: check.verdict for check in result.checks}
    assert verdicts == {"hexapawn.py:minimax": "pass", "hexapawn.py:alphabeta": "fail"}
    assert result.verdict == "fail"


def test_assert_correct_takes_a_whole_program():
    coins = ORIGINALS["coins.py"]
    assert plyproof.assert_correct(coins.write(Path()), call=coins.call, up_to="tested")
    with pytest.raises(AssertionError, match=r"othello\.py:\d+, in after"):
        plyproof.assert_correct(TWINS["shallow-copy"].write(Path()), games=100)


def test_a_program_that_writes_files_changes_none_of_the_users():
    Path("game").mkdir()
    Path("game/scores.txt").write_text("3 wins")
    writes = 'open("scores.txt", "w").write("0 wins")\nopen("log.txt", "w").write("started")\n'
    Path("game/play.py").write_text(writes + MENDED.read_text())
    before = contents("game")
    assert run(f"check game {QUICK}").exit_code == 0
    assert contents("game") == before


def test_a_class_whose_files_all_differ_is_marked_on_two_cores():
    folder = Path("class")
    TWINS["no-undo"].write(folder).rename(folder / "ada.py")
    ORIGINALS["reversi"].write(folder).rename(folder / "ben")
    ORIGINALS["ttt_misere.ipynb"].write(folder).rename(folder / "cleo.ipynb")
    shutil.copy(SAMPLES / "correct" / "fail_hard_clamped.py", folder / "dev.py")
    (folder / "eve.py").write_text("print('I ran out of time')")
    before = contents(folder)

    options = f"{QUICK} --jobs 2 --csv marks.csv --feedback pages".split()
    assert run_plyproof("check", *sorted(folder.iterdir()), *options).returncode == 2
    rows = list(csv.DictReader(Path("marks.csv").read_text().splitlines()))
    assert [row["verdict"] for row in rows] == ["fail", "pass", "pass", "pass", "error"]
    assert [row["search"] for row in rows[:4]] == ["fail", "tested", "tested", "tested"]
    assert [row["rules"] for row in rows[2:4]] == ["tested", "not judged"]
    assert rows[0]["place"].startswith("class/ada.py:")
    assert rows[0]["place"] in Path("pages/class-ada.py.html").read_text()
    assert len(list(Path("pages").iterdir())) == len(rows)
    assert contents(folder) == before


def test_gradescope_gets_the_points_of_the_parts_that_passed():
    Path("pyproject.toml").write_text("[tool.plyproof.weights]\nsearch = 6\nmove = 3\nrules = 1")
    TWINS["diagonal-missing"].write(Path("submission"))
    done = run("check submission --games 300 --up-to tested --gradescope results.json")
    assert done.exit_code == 1
    tests = json.loads(Path("results.json").read_text())["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(6, 6), (3, 3), (0, 1)]


def test_in_a_flat_folder_no_student_is_run_through_or_named_for_another():
    folder = Path("class")
    ORIGINALS["mancala.py"].write(folder).rename(folder / "alice.py")
    TWINS["holes-are-shared"].write(folder).rename(folder / "boris.py")
    shutil.copy(FAULTY, folder / "chiara.py")

    done = run(f"check class/*.py {QUICK} --json --feedback pages")
    records = {Path(r["target"]).stem: r for r in map(json.loads, done.stdout.splitlines())}
    assert [record["verdict"] for record in records.values()] == ["pass", "fail", "fail"]
    for student in records:
        told = json.dumps(records[student]) + Path(f"pages/class-{student}.py.html").read_text()
        assert [name for name in records if name in told] == [student]
