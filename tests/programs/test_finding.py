"""Searches are told from other recursion, and their roots from game loops, without running."""

import json

import pytest

from plyproof.core.errors import UsageError
from plyproof.programs.finding import find_program
from tests.programs.tasks import write

pytestmark = pytest.mark.each_python

NEGAMAX = "def value(s):\n    return max((-value(c) for c in s), default=0)\n"
BROKEN_CELL = b'{"nbformat": 4, "metadata": {}, "cells": [%s]}' % (
    b'{"cell_type": "code", "metadata": {}, "source": "def ("}'
)
FOUND = {
    "two functions and a root": (
        """
        def high(s): return max(low(c) for c in s)
        def low(s): return min(map(high, s))
        def choose(s): return max(s, key=low)
        def turn(s): return choose(s)
        """,
        {"high/low": ["choose"]},
    ),
    "nested, with a thin helper": (
        """
        def choose(s):
            def f(s): return max(-f(c) for c in s)
            def rate(c): return -f(c)
            best = None
            for c in s:
                if best is None or rate(c) > rate(best): best = c
            return best
        """,
        {"choose.f": ["choose"]},
    ),
    "two classes with one method name": (
        """
        class A:
            def go(self, s): return max(-self.go(c) for c in s)
            def pick(self, s): return min(s, key=self.go)
        class B:
            def go(self, s): return max(-self.go(c) for c in s)
        class C(B):
            def pick(self, s): return min(s, key=lambda c: self.go(c))
        """,
        {"A.go": ["A.pick"], "B.go": ["C.pick"]},
    ),
    "a method of the state": (
        """
        class Node:
            def worth(self):
                pick = max if self.white else min
                return pick([child.worth() for child in self.children()])
        """,
        {"Node.worth": []},
    ),
    "quiescence is part of another search": (
        """
        def calm(s): return max(-calm(c) for c in s.captures)
        def value(s, d): return max(-value(c, d - 1) for c in s) if d else calm(s)
        """,
        {"value": []},
    ),
    "wins and losses only": (
        "def wins(n): return any(not wins(n - k) for k in (1, 2) if k <= n)",
        {"wins": []},
    ),
    "moves written out": (
        "def f(n, turn): return (max if turn else min)(f(n - 1, not turn), f(n - 2, not turn))",
        {"f": []},
    ),
    "a faulty one that compares nothing": (
        """
        def minimax(s):
            for c in s: v = minimax(c)
            return v
        """,
        {"minimax": []},
    ),
    "game loops and deepening are no roots": (
        NEGAMAX
        + "def play(s):\n    while s:\n        s = s[value(s)]\n"
        + "def deepen(s):\n    for depth in range(9):\n        if value(s) > 5: return depth\n"
        + "def human(s):\n    for c in s:\n        if value(c) > int(input()): return c\n",
        {"value": []},
    ),
    "the root is the one that picks from a list of scores": (
        NEGAMAX
        + "def rate(s): return [(value(c), c) for c in s]\n"
        + "def choose(s): return min(rate(s))[1]\n",
        {"value": ["choose"]},
    ),
    "the interface's method of the same name is not on the cycle": (
        """
        class Board:
            def play(self, move): return Board()
        class Game:
            def play(self, move): return value(self.board)
        def value(board): return max(-value(board.play(m)) for m in range(3))
        """,
        {"value": []},
    ),
    "other recursion": (
        """
        def ask(player):
            while True:
                move = int(input())
                if move > 9: move = ask(player)
                if move < 9: return move
        def flood(g, p): return 1 + sum(flood(g, q) for q in g[p])
        def height(t): return 1 + max(height(c) for c in t)
        def orders(xs): return [[x, *r] for x in xs for r in orders(xs - {x})]
        def longest_jump(b, color): return max(1 + longest_jump(c, color) for c in b)
        def solve(grid):
            for n in range(9):
                if solve(grid + [n]): return True
        def print_minimax_tree(t):
            for c in t: print_minimax_tree(c)
        def simulate(node): return -simulate(max(node.children, key=ucb))
        """,
        {},
    ),
}


def searches(target):
    return {s.name: [root.name for root in s.roots] for s in find_program(target).searches}


@pytest.mark.parametrize("style", FOUND)
def test_searches_and_roots(tmp_path, style):
    source, expected = FOUND[style]
    assert searches(write(tmp_path, {"game.py": source})) == expected


def test_a_file_brings_what_it_imports_and_what_imports_it(tmp_path):
    files = {
        "ai/search.py": "from rules.board import *\n" + NEGAMAX,
        "rules/board.py": "",
        "ui/window.py": "from ai import search as s\ndef pick(b): return min(b, key=s.value)",
        "main.py": "import ui.window",
        "broken.py": "import ai.search\ndef (",
        "other.py": NEGAMAX,
    }
    program = find_program(write(tmp_path, files))
    assert program.folder == tmp_path
    assert set(program.modules) == set(files) - {"broken.py", "other.py"}
    (search,) = program.searches
    assert search == ((("ai/search.py", "value", 2, 3),), (("ui/window.py", "pick", 2, 2),))
    assert len(find_program(tmp_path).searches) == 2


def test_a_notebook_is_its_code_cells_without_magics(tmp_path):
    cells = [("markdown", "# Nim"), ("code", "!pip install x\n%matplotlib inline")]
    cells += [("code", "def ("), ("code", "%%time\nn = (7\n% 2)\n" + NEGAMAX)]
    listed = [{"cell_type": kind, "source": text, "metadata": {}} for kind, text in cells]
    notebook = {"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": listed}
    program = find_program(write(tmp_path, {"nim.ipynb": json.dumps(notebook)}))
    ((function,), _) = program.searches[0]
    assert program.place(function.file, function.line) == "nim.ipynb, cell 3, line 4"
    assert program.source("nim.ipynb").split("\n")[function.line - 1] == "def value(s):"


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf# \xc3\xa9\r\n", b"# coding: latin-1\n# \xe9\n"])
def test_sources_are_decoded_as_python_does(tmp_path, start):
    (tmp_path / "game.py").write_bytes(start + NEGAMAX.encode())
    assert searches(tmp_path / "game.py") == {"value": []}


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("game.py", b"\nprint 'hello'", "game.py:2 is not valid Python 3"),
        ("game.py", b"\n\n\xff", "cannot decode game.py"),
        ("game.py", b"x\0", "cannot contain null bytes"),
        ("game.py", b"import helper", "helper.py:1 is not valid Python 3"),
        ("game.ipynb", b"[]", "game.ipynb is not a notebook"),
        ("game.ipynb", b'{"nbformat": 4, "cells": [3]}', "game.ipynb is not a notebook"),
        ("a.IPYNB", BROKEN_CELL, "a.IPYNB, cell 1:1 is not valid Python"),
        ("", b"", "not a file or a folder"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, name, contents, message):
    write(tmp_path, {"helper.py": "def ("})
    (tmp_path / (name or "other")).write_bytes(contents)
    with pytest.raises(UsageError, match=message):
        find_program(tmp_path / (name or "absent.py"))


def test_a_module_does_not_hide_the_package_of_its_name(tmp_path):
    (package := tmp_path / "game").mkdir()
    (package / "ai.py").write_text(NEGAMAX)
    (package / "game.py").write_text("from game.ai import value\n")
    (main := tmp_path / "main.py").write_text("from game.game import value\n")
    assert [search.name for search in find_program(main).searches] == ["value"]
