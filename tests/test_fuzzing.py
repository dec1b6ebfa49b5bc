"""Damaged input gives a result or a usage error, and never anything else."""

import json
import os
import re
from random import Random

import pytest

from plyproof import UsageError, show, solve, trace
from plyproof.checker.many.config import jobs_for
from plyproof.core.cases import Case
from plyproof.core.judge import judge
from plyproof.core.project import Project
from plyproof.core.settings import Settings
from plyproof.games import load_game
from plyproof.games.certificates import checker, file
from plyproof.games.formats import holds_matrix
from plyproof.harness.adapters import adapter_named
from plyproof.harness.runners.line_protocol import BadReply, read_reply
from tests.support import ROOT, SAMPLES, tree

ROUNDS = int(os.environ.get("FUZZING_ROUNDS", "300"))
PIECES = [
    *'012{}[],;:="\\#ptc',
    *["-1", "1.5", "1e999", "1/0", "NaN", "null", "true", "[]", "{}", '""', '"A"', '"max"', '"""'],
    *["", " ", "\n", "\r", "\0", "\u2028", "²", "٣", '"\\ud800"', "9" * 400, "9" * 5000],
    *["-1e999", "inf", "nan", "1979-05-27", '"\\u0000"', '"*"', "9" * 19],
]
LOG = [
    {"format": "plyproof-trace/1", "view": "mover", "range": [-99, 99], "mate": [90, 99]},
    {"enter": "A", "depth": 2, "alpha": -5, "beta": 5, "moves": 2, "side": 1, "ply": 0},
    {"enter": "B", "move": "b", "depth": 1, "alpha": -5, "beta": 5, "moves": 1},
    {"enter": "C", "depth": 0, "null": False},
    {"exit": 3, "leaf": True},
    {"exit": -3},
    {"enter": "B", "move": "c", "depth": 1, "alpha": -5, "beta": -3},
    {"assume": "futility"},
    {"exit": -3},
    {"exit": 3},
]
PYPROJECT = """[tool.plyproof]
payoffs = "-5..5"
timeout = 2.5
jobs = 2
save-in = "saved"
takes = "depth"
command = ["node solver.mjs"]

[tool.plyproof.targets]
"a.py:solve" = { require = "proved", up-to = "proved", seeds = 3, bind = { colour = 1 } }
"""


def damaged(text, random):
    parts = re.findall(r'"[\w /]*"|[\w.]+|.', text, re.DOTALL)
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.randrange(len(parts))
        parts[at] = random.choice(random.choice([PIECES, parts]))
    return "".join(parts[: random.choice([None] * 9 + [at])])


def refusals(text, read, refusal=UsageError):
    """What `read` says of those damaged forms of the text that it refuses. Some must pass."""
    random, found = Random(0), []
    for _ in range(ROUNDS):
        try:
            read(damaged(text, random))
        except refusal as error:
            found.append(str(error))
    assert 0 < len(found) < ROUNDS
    return found


def file_refusals(path, text, read):
    def save_and_read(content):
        path.write_text(content, encoding="utf-8")
        result = read(path)
        if hasattr(result, "to_json"):
            json.dumps([str(result), result.to_json()], allow_nan=False)

    return refusals(text, save_and_read)


@pytest.mark.parametrize("sample", sorted((SAMPLES / "formats").iterdir()), ids=lambda p: p.name)
def test_games_and_matrices(sample, tmp_path):
    path = tmp_path / sample.name
    found = file_refusals(path, sample.read_text(), solve if holds_matrix(path) else show)
    assert all(refusal.startswith(str(path)) for refusal in found)


def test_certificates(tmp_path):
    def confirm(path):
        steps, value, *_ = file.load(path)
        try:
            checker.confirm(load_game("kayles:6"), value or 0, steps)
        except checker.BadCertificate:
            return

    solve("kayles:6", certificate=(path := tmp_path / "c.json"))
    assert all(str(path) in refusal for refusal in file_refusals(path, path.read_text(), confirm))


def test_search_logs(tmp_path):
    path, text = tmp_path / "log.jsonl", "\n".join(map(json.dumps, LOG))
    assert all(str(path) in refusal for refusal in file_refusals(path, text, trace))


def test_bindings(tmp_path):
    path, text = tmp_path / "b.toml", (ROOT / "examples/adapters/connect_four.toml").read_text()
    found = file_refusals(path, text, lambda path: adapter_named(str(path)))
    assert all(str(path) in refusal for refusal in found)


def test_project_files(tmp_path):
    def read(path):
        return jobs_for(Project.around(path.parent), [], None, {})

    assert all(file_refusals(tmp_path / "pyproject.toml", PYPROJECT, read))


@pytest.mark.parametrize("distance", ["none", "outcome"])
def test_replies_of_another_process(distance):
    case, settings = Case(tree([[3, 1], [2]]), window=(0, 5)), Settings(distance=distance)

    def read(line):
        judge(case, read_reply(line, 1, case, settings), settings)

    found = refusals('{"id": 1, "value": 2, "move": 1, "error": null}', read, BadReply)
    assert all(refusal.startswith("It wrote") for refusal in found)


@pytest.mark.parametrize("name", ["nim:3,4,5", "kayles:6", "connect4:4,4,5,3,3,2,2", "finger:mod5"])
def test_names_of_games(name):
    assert all(refusals(name, load_game))


@pytest.mark.parametrize("text", ['{"format": "plyproof-game/1", "\\ud800": 1}', "[" * 10**5])
def test_json_that_python_cannot_hold(text, tmp_path):
    (path := tmp_path / "game.json").write_text(text)
    with pytest.raises(UsageError, match=r"not valid Unicode|nested too deeply"):
        solve(path)
