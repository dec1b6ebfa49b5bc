import json
import shutil
import subprocess
from dataclasses import replace

import pytest

import plyproof
from plyproof.checker.repair.budget import RepairBudget
from plyproof.checker.repair.candidates import Blame, Suspects
from plyproof.checker.repair.copies import temporary_copy
from plyproof.checker.repair.screens import ProgramScreen
from plyproof.checker.repair.search import judges_as_much
from plyproof.checker.repair.source import Change
from plyproof.core.parts import PartVerdict
from plyproof.core.settings import Settings
from plyproof.programs.finding import find_program
from plyproof.reports.feedback import page_of
from plyproof.reports.result import CheckResult
from tests.programs.twins import PROGRAMS, TWINS
from tests.support import SAMPLES, quick_check, run_plyproof

BOTH_MAXIMISE = """\
def search(word, maximizing):
    if len(word) == 9:
        return sum(ord(letter) * place for place, letter in enumerate(word)) % 11
    if maximizing:
        return max(search(after, False) for after in (word + "a", word + "b"))
    return max(search(below, True) for below in (word + "c", word + "d"))


print(search("", True))
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def copy(name):
        shutil.copy(SAMPLES / "faulty" / f"{name}.py", "mine.py")
        return tmp_path / "mine.py"

    return copy


def only_edits(monkeypatch, *replacements):
    """In place of the edits that would be proposed."""
    real = Suspects.edited

    def edited(suspects, *kinds):
        first = next(iter(real(suspects, *kinds)))
        for pairs in replacements:
            starts = {old: first.source.text.index(old) for old in pairs}
            changes = tuple(Change(at, at + len(old), pairs[old]) for old, at in starts.items())
            yield first._replace(changes=changes)

    monkeypatch.setattr(Suspects, "edited", edited)


def test_the_printed_report_is_a_patch_that_mends_the_file(mine):
    file = mine("return_inside_loop")
    file.write_bytes(before := file.read_bytes().replace(b"    ", b"\t").rstrip())
    done = run_plyproof("check", "mine.py", "--repair", "--games=100", "--up-to=tested")
    assert done.returncode == 1
    assert done.stdout.count("FAIL") == 1
    assert done.stdout.index("Replay:") < done.stdout.index("passes the whole check (tested)")
    assert file.read_bytes() == before
    subprocess.run(["patch", "-sp0"], input=done.stdout.encode(), check=True)
    assert (
        file.read_bytes() == before.removesuffix(b"\treturn best, choice") + b"return best, choice"
    )


def test_the_failure_is_told_before_the_search(mine):
    mine("window_not_swapped").rename("unswapped.py")  # other tests put a `mine` on the path
    events = []
    result = quick_check(
        "unswapped:solve", repair=True, before_repair=events.append, progress=events.append
    )
    told = next(event for event in events if isinstance(event, CheckResult))
    assert replace(result, repair=None) == told
    assert not any("repair" in news for news in events[: events.index(told)])
    record = json.loads(json.dumps(result.to_json()))["repair"]
    assert (record["file"], record["level"], record["switches_off"]) == (
        "unswapped.py",
        "tested",
        None,
    )
    assert (
        "+        score = -_search(game, game.play(state, move), -beta, -alpha)" in record["diff"]
    )
    assert "+        score = -_search" in page_of(result)
    assert "if score &gt; best" in page_of(result)


def test_a_program_gets_its_missing_undo():
    result = plyproof.check(
        PROGRAMS / "reported/faulty/pawn_bot.py", repair=True, games=200, up_to="tested"
    )
    assert "\n+            board.UndoMove(move)\n" in result.repair.diff


def test_an_edit_that_ends_the_pruning_is_only_a_workaround(mine, monkeypatch):
    mine("cutoff_one_point_early")
    never = {"best + 1 >= beta": "best > inf"}
    only_edits(monkeypatch, never, {"best + 1": "best"})
    assert "+            if best >= beta:" in quick_check("mine.py", repair=True).repair.diff
    only_edits(monkeypatch, never)
    result = quick_check("mine.py", repair=True)
    assert result.repair.switches_off == "pruning"
    assert "only switches off pruning" in str(result)


def test_a_table_can_be_switched_off(mine, monkeypatch):
    mine("tt_bounds_stored_as_exact")
    only_edits(monkeypatch)
    repair = quick_check("mine.py", repair=True, games=1500).repair
    assert repair.switches_off == "table"
    assert "\n-        if node in memo:\n-            return memo[node]\n" in repair.diff


def test_an_edit_that_changes_the_contract_is_no_repair(mine, monkeypatch):
    mine("move_from_deepest_node")
    only_edits(monkeypatch, {"* value, chosen": "* value"})
    result = quick_check("mine.py", repair=True)
    assert result.repair is None
    assert str(result).endswith("No repair was found among 1 small edit.")


def test_an_edit_must_leave_every_part_judged():
    def program(**parts):
        return CheckResult(target="", verdict="pass", level="tested", parts=parts)

    nim, unjudged = PartVerdict("Nim", "tested"), PartVerdict("")
    before = program(search=nim, rules=nim, move=unjudged)
    assert judges_as_much(before, before)
    assert not judges_as_much(before, program(search=nim, rules=unjudged, move=nim))
    misere = PartVerdict("misère Nim", "tested")
    assert not judges_as_much(before, program(search=nim, rules=misere, move=nim))


def test_unasked_it_spends_no_more_than_the_failure_did(mine):
    mine("window_not_swapped")
    result = quick_check("mine.py")
    assert result.repair is None
    assert "add --repair" in str(result)
    assert "repair" not in str(quick_check("mine.py", repair=False))
    costly = CheckResult(target="", verdict="fail", parts={"search": PartVerdict("")}, work=3)
    assert RepairBudget(costly, Settings()).allows(0.8)
    assert not RepairBudget(costly, Settings()).allows(0.9)


def test_two_faults_in_a_sibling_file_get_two_edits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = (PROGRAMS / "reported/mended/ttt_objects.py").read_text()
    rules, main = right.split('if __name__ == "__main__":')
    wrong = rules.replace("get_enemy(player)))", "player))").replace("else min(", "else max(")
    (tmp_path / "rules.py").write_text(wrong, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "main.py").write_text(f'from rules import *\nif __name__ == "__main__":{main}')
    passed_on = {"minimax(child, player)": "minimax(child, get_enemy(player))"}
    real = Suspects.edited

    def edited(suspects, *limits):
        found = real(suspects, *limits)
        start = found[0].source.text.find(old := next(iter(passed_on)))
        first = found[0]._replace(changes=(Change(start, start + len(old), passed_on[old]),))
        return found if start < 0 else [first]

    monkeypatch.setattr(Suspects, "edited", edited)
    report = str(quick_check("main.py", repair=True))
    subprocess.run(["patch", "-sp0"], input=report.encode(), check=True)
    assert (tmp_path / "rules.py").read_bytes() == rules.replace("\n", "\r\n").encode("utf-8-sig")


def test_a_notebook_gets_no_diff(tmp_path):
    notebook = TWINS["negamax-does-not-negate"].write(tmp_path)
    result = plyproof.check(notebook, repair=True, games=200)
    assert (result.repair, result.no_repair) == (None, "No repair: a notebook gets no diff.")


def test_a_program_that_no_longer_prunes_is_noticed(tmp_path):
    path = TWINS["best-starts-at-zero"].write(tmp_path)
    failed = plyproof.check(path, repair=False, games=500, up_to="tested")
    program, settings = find_program(path), Settings(games=500, repair=True, up_to="tested")
    suspects = Suspects(program, Blame())
    unpruned = next(suspects.switched_off())
    _, [tripwire] = suspects.tripwires(unpruned)[-1]
    with temporary_copy(program) as copy:
        screen = ProgramScreen(
            copy, str(path), failed.fault, (), settings, RepairBudget(failed, settings)
        )
        with copy.edited(unpruned._replace(changes=(tripwire,))):
            assert screen.trips()
        with copy.edited(unpruned._replace(changes=(*unpruned.changes, tripwire))):
            assert not screen.trips()


def test_an_edit_that_crashes_the_caller_of_the_search_is_no_repair(tmp_path, monkeypatch):
    path = TWINS["root-searches-for-the-opponent"].write(tmp_path)
    call = "minimax(board, depth, HUMAN)"
    only_edits(monkeypatch, {call: f"-{call}"}, {call: "minimax(board, depth, COMP)"})
    assert (
        "= minimax(board, depth, COMP)"
        in plyproof.check(path, repair=True, games=300, up_to="tested").repair.diff
    )


def test_an_edit_that_only_hides_a_fault_from_the_tests_is_no_repair(tmp_path, monkeypatch):
    """With one call negated, Min still chooses for Max. Unknown rules might mean that."""
    (path := tmp_path / "game.py").write_text(BOTH_MAXIMISE)
    mends, keeps_the_turn = {"max(search(b": "min(search(b"}, {"below, True": "below, False"}
    only_edits(monkeypatch, {"max(search(a": "max(-search(a"}, mends | keeps_the_turn, mends)
    assert "+    return min(search(below, True)" in quick_check(path, repair=True).repair.diff
