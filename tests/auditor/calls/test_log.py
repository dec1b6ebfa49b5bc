"""Logs as engines really write them, and as they break."""

import gzip
import json
import subprocess

import pytest

import plyproof
from plyproof.auditor.calls import bounds
from plyproof.auditor.calls.log import MAX_LINE
from tests.support import PLYPROOF, run_plyproof

HEADER = '{"format": "plyproof-trace/1", "view": "mover"}\n'
ENTER = '{"enter": 18446744073709551615, "moves": 1}\n'
LEAF = '{"enter": "B", "moves": 0}\n{"exit": -2}\n'
GOOD = HEADER + ENTER + LEAF + '{"exit": 2}\n'
BAD = HEADER + ENTER + LEAF + '{"exit": 1e999}\n'


def saved(folder, content, name="log"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        "\n" + GOOD.replace("\n", " \n\n").rstrip(),
        GOOD.replace('"moves": 1', '"moves": 1, "alpha": -Infinity, "beta": null'),
        GOOD.replace("2}", "1e999}"),
    ],
)
def test_other_spellings_read_alike(tmp_path, text):
    result = plyproof.trace(saved(tmp_path, text))
    assert (result.verdict, result.calls) == ("pass", 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no finished call"),
        (HEADER, "no finished call"),
        (LEAF, ":1: a log starts with a header"),
        (GOOD.replace("/1", "/2"), ":1: this version reads"),
        (GOOD.replace(', "view": "mover"', ""), ":1: .*`view`"),
        (GOOD.replace('"mover"', '"max"'), ':2: .*needs a "side"'),
        (GOOD.replace('"mover"', '"mover", "range": [1, -1]'), ':1: "range" runs'),
        (GOOD.replace('"mover"', '"mover", "mate": [9, 5]'), ':1: "mate" runs'),
        (GOOD[:-4], ":5: the log is cut short within this line"),
        (HEADER + ENTER + LEAF, r":4: .*1 call still open \(the last from line 2\)"),
        (HEADER + ENTER + GOOD, ":3: the log is cut short"),
        (GOOD + '{"exit": 2}\n', ":6: no call is open"),
        (GOOD + "info depth 3\n", ":6: not a JSON object.*info depth 3"),
        (GOOD.replace("-2", "-inf"), ":4: not one valid JSON object"),
        (GOOD.replace("-2", "NaN"), ":4: NaN"),
        (GOOD.replace("-2", "null"), ":4: .*not null"),
        (GOOD.replace("-2", '"two"'), ":4: Expected .*`exit`"),
        (GOOD.replace('"moves": 0', '"exit": 0'), ":3: .*a line each"),
        (GOOD.replace('"moves": 0', '"mvoes": 0'), ":3: .*unknown field `mvoes`"),
        pytest.param(HEADER + "[" * 50_000, ":2: not a JSON object", id="nested"),
        pytest.param(HEADER + "x" * 2 * MAX_LINE, ":2: the line is over the limit", id="long"),
        (GOOD.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_broken_log_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(plyproof.UsageError, match=message):
        plyproof.trace(saved(tmp_path, content))


def test_missing_exits_are_refused_before_they_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_NESTING", 3)
    with pytest.raises(plyproof.UsageError, match=r":5: .*is every exit logged"):
        plyproof.trace(saved(tmp_path, HEADER + ENTER * 9))


def test_a_finding_before_the_damage_is_still_reported(tmp_path):
    result = plyproof.trace(saved(tmp_path, BAD + '{"ent'))
    assert result.first.line == 5
    assert "checked only up to" in str(result)


def test_a_long_log_keeps_its_line_numbers_and_what_precedes_a_lost_end(tmp_path):
    text = HEADER + LEAF * 1_000 + "\n" + LEAF * 1_000 + BAD.removeprefix(HEADER)
    packed = gzip.compress(text.replace("\n", "\r\n").encode())
    result = plyproof.trace(saved(tmp_path, packed[:-8], "log.gz"))
    assert (result.first.line, result.calls) == (4_006, 2_002)
    assert "cannot unpack" in str(result)


def test_the_command_gives_a_line_for_each_log_and_the_worst_status(tmp_path):
    saved(tmp_path, GOOD, "good"), saved(tmp_path, BAD, "bad")
    done = run_plyproof("trace", "good", "bad", "--json", cwd=tmp_path)
    good, bad = (json.loads(line, parse_constant=pytest.fail) for line in done.stdout.splitlines())
    assert (done.returncode, good["verdict"], bad["verdict"]) == (1, "pass", "fail")
    assert bad["first"]["path"] == [{"line": 2, "move": None, "key": 2**64 - 1}]
    done = run_plyproof("trace", "absent", "good", cwd=tmp_path)
    assert (done.returncode, done.stdout[:4]) == (2, "PASS")
    assert "cannot read absent" in done.stderr


def test_the_command_reads_a_pipe():
    done = subprocess.run([*PLYPROOF, "trace", "-"], input=GOOD, capture_output=True, text=True)
    assert (done.returncode, done.stdout[:4]) == (0, "PASS")
