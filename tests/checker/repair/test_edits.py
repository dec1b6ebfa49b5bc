"""The edits that are proposed, and the diffs that are made of them. Nothing here runs a search."""

import subprocess
from itertools import islice
from math import inf

import pytest

from plyproof.checker.repair.agenda import Agenda
from plyproof.checker.repair.candidates import Blame, Candidate, Suspects
from plyproof.checker.repair.source import Change, SourceFile
from plyproof.programs.finding import find_program
from plyproof.reports.repair import Repair
from tests.programs.twins import RIGHT, TWINS
from tests.support import SAMPLES


def first_edits(path, line=None, kind="wrong-value", amount=12, keep_rules=False):
    program = find_program(path)
    suspects = Suspects(program, Blame(kind, line and (path.resolve(), line)))
    return [edit.text for edit in islice(Agenda(program, suspects, keep_rules, inf), amount)]


@pytest.mark.parametrize(
    "name",
    [
        "child-keeps-the-turn",
        "return-inside-the-loop",
        "both-sides-maximise",
        "no-return",
        "best-score-kept-on-self",
        "leaf-ignores-the-mover",
        "window-is-not-swapped",
        "shallow-copy",
        "key-omits-the-mover",
        "column-overwritten-by-a-random-one",
    ],
)
def test_an_early_edit_restores_the_program(name, tmp_path):
    twin = TWINS[name]
    kind = "board-changed" if name == "shallow-copy" else "wrong-value"
    edits = first_edits(twin.write(tmp_path), twin.line, kind)
    assert (RIGHT / twin.file).read_text() in edits


SEARCH = """\
def search(board, depth, alpha, beta, maximizing):
    if won(board):
        return None, 100
    if full(board):
        return None, 0  # a draw
    moves = legal(board, maximizing)
    if depth == 0:
        return None, lead(board)
    choice, best = None, -inf if maximizing else inf
    for move in moves:
        child = after(board, move)
        _, score = search(child, depth - 1, alpha, beta, not maximizing)
        if score > best if maximizing else score < best:
            choice, best = move, score
    return choice, best
"""
WON = "won(board):\n        return None, 100"
FULL = "full(board):\n        return None, 0  # a draw"
PASS = "not moves:\n        return None, search(board, depth - 1, alpha, beta, not maximizing)[1]"
# The kind of fault, what is made wrong, and what the edit must then put in.
FAULTS = {
    "a pass is a leaf": ("wrong-result", {"depth == 0:": "depth == 0 or not moves:"}, PASS),
    "one start for both sides": (
        "wrong-value",
        {
            "choice, best = None, -inf if maximizing else inf": "best = 0",
            "if score > best if maximizing else score < best:": "if maximizing:",
            "choice, best = move, score": "best = max(best, score)\n"
            "        else:\n            best = min(best, score)",
        },
        'best = -float("inf") if maximizing else float("inf")',
    ),
    "a pass is not seen": ("wrong-result", {}, PASS),
    "no draw": (
        "wrong-result",
        {"moves:": "range(7):\n        if not board[move]:\n            continue"},
        "if not any(board[move] for move in range(7)):\n        return None, 0",
    ),
    "draw first": ("wrong-result", {f"{WON}\n    if {FULL}": f"{FULL}\n    if {WON}"}, SEARCH),
    "the live board": ("wrong-result", {"won(board)": "won(live_board)"}, SEARCH),
    "no window": ("wrong-value", {"1, alpha, beta,": "1,"}, SEARCH),
    "no move when all lose": ("missing-move", {}, "score < best) or choice is None:"),
    "a slower win": ("suboptimal-move", {}, "None, 100 + depth"),
    "moves pile up": (
        "board-changed",
        {"child = after(board, move)": "play(board, move)", "(child,": "(board,"},
        "trial = deepcopy(board)\n        play(trial, move)\n        _, score = search(trial,",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("kind", "faults", "mended"), FAULTS.values(), ids=FAULTS)
def test_a_common_fault_has_its_edit(kind, faults, mended, tmp_path):
    text = SEARCH
    for right, wrong in faults.items():
        text = text.replace(right, wrong)
    (path := tmp_path / "game.py").write_text(text)
    assert mended not in text
    assert any(mended in edit for edit in first_edits(path, 12, kind))


def test_a_pass_is_made_where_the_position_holds_the_turn():
    path = SAMPLES / "programs/reported/faulty/othello_state.py"
    mended = (SAMPLES / "programs/reported/mended/othello_state.py").read_text()
    assert mended in first_edits(path, 41, "wrong-result")


def test_a_second_edit_is_carried_back_to_the_original(tmp_path):
    (file := tmp_path / "mine.py").write_text("a = 1\nb = 2\nc = 3\n")
    first = Candidate(SourceFile(file), (Change(6, 11, "b = 20\nd = 4"),))
    later = SourceFile(file, first.data)
    second = first.before_it(Candidate(later, (Change(4, 5, "x"), Change(23, 24, "y"))))
    assert second.text == "a = x\nb = 2\nc = y\n"
    assert first.before_it(Candidate(later, (Change(10, 11, "9"),))) is None
    assert [*map(first.original_line, (1, 2, 3, 4))] == [1, None, None, 3]


LAYOUTS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "all three": lambda text: text.replace("    ", "\t").replace("\n", "\r\n").rstrip().encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "wide letters": lambda text: text.replace("choice", "選択").encode(),
    "form feed": lambda text: text.replace("\n\n\n", "\n\f\n# \u2028\n").encode(),
    "latin-1": lambda text: f"#coding: latin-1\n{text}".replace("e\n", "e # é\n").encode("latin-1"),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_an_edit_keeps_the_layout_and_patch_applies_it(layout, tmp_path):
    plain = SAMPLES / "faulty" / "tt_bounds_stored_as_exact.py"
    file = tmp_path / 'my "solver" é.py'
    file.write_bytes(original := layout(plain.read_text()))
    source = SourceFile(file)
    edits = first_edits(
        file, 20 + source.text.count("#coding") + source.text.count("\u2028"), amount=20
    )
    assert len(edits) == 20
    assert any(text.count("\n") > source.text.count("\n") for text in edits)
    at_the_end = source.changed([source.after(source.tree.body[-1].body[-1], "pass")])
    at_the_start = source.changed([source.before(source.tree.body[0], "pass")])
    for text in [*edits, at_the_start, at_the_end]:
        assert text.count("\r\n") == (text.count("\n") if b"\r\n" in original else 0)
        assert ("    " in text) == (b"    " in original)
        file.write_bytes(original)
        repair = Repair(file.name, source.hunks(text), source.encoding, "tested", "")
        report = "\n".join([repair.advice, *repair.diff_lines(), ""]).encode()
        command = repair.advice.partition(": ")[2]
        subprocess.run(command, shell=True, input=report, cwd=tmp_path, check=True)
        assert file.read_bytes() == text.encode(source.encoding)


def test_a_diff_leaves_out_context_that_utf_8_would_spell_otherwise(tmp_path):
    file = tmp_path / "mine.py"
    file.write_bytes("# coding: latin-1\n# é\nx = 1\n".encode("latin-1"))
    source = SourceFile(file)
    assert source.hunks(source.text.replace("= 1", "= 2")) == "@@ -3 +3 @@\n-x = 1\n+x = 2\n"


def test_a_file_outside_the_folder_is_named_to_patch():
    assert Repair("../my game.py", "", "utf-8", "tested", "").advice.endswith(
        "patch '../my game.py'"
    )


def test_overlapping_changes_do_not_garble_the_text(tmp_path):
    (file := tmp_path / "mine.py").write_text("x = 123\n")
    assert SourceFile(file).changed([Change(4, 7, "y"), Change(5, 6, "z")]) == "x = y\n"


def test_a_printed_diff_cannot_steer_a_terminal():
    repair = Repair(
        "a\x1b.py", "@@ -1 +1 @@\n-\tx = '\x1b[2J\r'\r\n+\tx = 1\r\n", "utf-8", "tested", ""
    )
    assert repair.diff_lines()[0] == r'--- "a\033.py"'
    assert repair.diff_lines()[3:] == ["-\tx = '\\x1b[2J\\r'\r", "+\tx = 1\r"]


def test_rules_that_are_not_judged_are_not_edited():
    path = SAMPLES / "programs" / "reported" / "faulty" / "dice_race.py"

    def changes_the_odds(keep_rules):
        edits = first_edits(path, 38, amount=40, keep_rules=keep_rules)
        return any('(ODDS if action.kind == "ROLL"' not in text for text in edits)

    assert changes_the_odds(keep_rules=False)
    assert not changes_the_odds(keep_rules=True)
    leaf = 'float(game.winning_color() == "RED")'
    assert all(leaf in text for text in first_edits(path, 40, amount=None, keep_rules=True))
