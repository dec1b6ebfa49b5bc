"""The programs in examples/, wherever their tools are installed."""

import shutil
import subprocess

import pytest

import plyproof
from plyproof.games.formats.game_json import game_to_json
from tests.support import ROOT, violation

BOTH = ("depth", "window")


@pytest.fixture
def example(tmp_path, monkeypatch):
    def build(language, *commands):
        monkeypatch.chdir(shutil.copytree(ROOT / "examples" / language, tmp_path / language))
        for words in map(str.split, commands):
            if not shutil.which(words[0]):
                pytest.skip(f"{words[0]} is not installed")
            subprocess.run(words, check=True, timeout=300)

    return build


def test_cpp(example):
    example("cpp", "g++ -std=c++17 -Wall -Werror -o solver solver.cpp")
    assert plyproof.check(command="./solver", takes=BOTH, view="mover", games=300)
    misread = plyproof.check(command="./solver", takes=BOTH)
    assert misread.verdict == "fail"
    assert "--view mover" in str(misread)


def test_java(example):
    example("java", "javac -d classes Solver.java Json.java")
    assert plyproof.check(command="java -cp classes Solver", games=200)


def test_javascript(example):
    example("javascript", "node --version")
    assert plyproof.check(command="node solver.mjs", takes=BOTH, games=300)


def test_javascript_with_vectors(example):
    example("javascript", "node --version")
    words = ["node", "vectors.mjs", "cases.jsonl"]
    plyproof.vectors(games=140, output="cases.jsonl")
    assert subprocess.run(words, capture_output=True, text=True).stdout == "140 cases pass\n"
    plyproof.vectors(games=140, output="cases.jsonl", view="mover")
    assert "AssertionError" in subprocess.run(words, capture_output=True, text=True).stderr


def test_minimaxer_plays_a_losing_move_when_it_prunes_by_path_length(example):
    example("javascript", "npm install --prefix . --ignore-scripts --no-audit minimaxer@3.2.3")
    result = plyproof.check(command="node minimaxer.mjs --prune-by-path-length")
    assert violation(result) == "suboptimal-move"
    positions = game_to_json(result.counterexample.case.game)["positions"].values()
    assert [p["payoff"] for p in positions if "payoff" in p] == [0, 0, -1]
    assert plyproof.check(command="node minimaxer.mjs", games=200)
