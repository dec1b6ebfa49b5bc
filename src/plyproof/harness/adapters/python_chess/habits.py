"""What a chess engine does on purpose that plain minimax does not, as its source shows it."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from plyproof.core.sources import shorten
from plyproof.harness.adapters.binding.host import code_of
from plyproof.harness.source.outline import Function, outline_around, words_in

_DEPTH = re.compile(r"\w*depth\w*|d", re.IGNORECASE)
_PLY = re.compile(r"\w*(depth|ply|plies|mate)\w*|d", re.IGNORECASE)
_TURN = re.compile(r"turn|white|black|colou?r|maximi|side|player", re.IGNORECASE)
_DRAWN = re.compile(r"stalemate|draw|insufficient|repetition")
_CHANCE = {"random", "uniform", "randint", "randrange", "gauss", "sample", "choices"}
_CLOCKS = {"time", "time_ns", "monotonic", "perf_counter", "now"}


class SearchSource:
    """The functions that a search runs, without those that a stand-in replaces."""

    def __init__(self, functions: list[Any], evaluations: set[str]) -> None:
        self._files: dict[Function, str] = {}
        self._roots: list[Function] = []  # they start the recursion, and are no part of it
        self._scorers = set(evaluations)
        for function in functions:
            if (code := code_of(function)) and (found := outline_around(function)):
                outline, name = found
                node, recursive = outline.functions[name], outline.recursive(name)
                self._files[node] = shorten(code.co_filename)
                self._roots += [node] * bool(recursive and node not in recursive)
                self._scorers |= {getattr(each, "name", "") for each in recursive}

    def plays_one_side(self) -> bool:
        """Whether its root chooses a move without regard to whose turn it is."""
        nodes = [node for root in self._roots for node in ast.walk(root)]
        tests = (node.test for node in nodes if isinstance(node, ast.If | ast.IfExp))
        asks = any(_TURN.search(word) for test in tests for word in words_in(test))
        return bool(nodes) and not asks and not any("turn" in words_in(r) for r in self._roots)

    def doubt(self, highest: int) -> str:
        """Why a wrong answer may be no fault. `highest` is the payoff of a generated win."""
        for function, file in self._files.items():
            for node, deed in self._habits(function, highest):
                return (
                    f"{file}:{node.lineno} {deed}, so it need not agree with plain minimax on a "
                    "generated game, and it does not. Turn that off for this check."
                )
        return ""

    def _habits(self, function: Function, highest: int) -> Iterator[tuple[Any, str]]:
        nodes = list(ast.walk(function))
        assignments = (node for node in nodes if isinstance(node, ast.Assign))
        scores = {w for a in assignments if self._scores(a.value) for w in words_in(a.targets[0])}
        for node in nodes:
            if _changes_the_depth(node):
                yield node, "searches some moves to another depth"
            elif self._adds_to_a_score(node, scores):
                yield node, "adds a margin or a bonus to a score"
            elif isinstance(node, ast.Call) and _name(node.func) in _CHANCE:
                yield node, "leaves something to chance"
            elif isinstance(node, ast.Compare) and (_CLOCKS & words_in(node) or _is_budget(node)):
                yield node, "stops on a budget of time or of nodes"
            elif isinstance(node, ast.Compare) and _names_a_colour(node):
                yield node, "knows the sides by names of its own"
            elif isinstance(node, ast.Subscript) and _cuts_the_moves(node):
                yield node, "searches only some of the moves"
            elif isinstance(node, ast.If) and _has_own_ending(node, highest):
                yield node, "gives an ending a score of its own"

    def _scores(self, node: ast.AST) -> bool:
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        return any(_name(call.func) in self._scorers for call in calls)

    def _adds_to_a_score(self, node: ast.AST, scores: set[str]) -> bool:
        """A sign, a null window's 1 and the distance to a mate leave the best move as it is."""
        if not isinstance(node, ast.BinOp | ast.AugAssign):
            return False
        sides = (
            (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        )
        for score, other in (sides, sides[::-1]):
            if self._scores(score) or _name(score) in scores:
                numbers = set(_numbers(other)) - {1}
                adds = isinstance(node.op, ast.Add | ast.Sub)
                if numbers or (adds and not all(map(_PLY.fullmatch, words_in(other)))):
                    return True
        return False


def _changes_the_depth(node: ast.AST) -> bool:
    """Anything but one ply a move, and anything that happens at one depth only."""
    if isinstance(node, ast.AugAssign):
        return bool(_DEPTH.fullmatch(_name(node.target)))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        left = node.left.left if isinstance(node.left, ast.BinOp) else node.left
        plain = left is node.left and ast.unparse(node.right) == "1"
        return bool(_DEPTH.fullmatch(_name(left))) and not (
            plain or _DEPTH.match(_name(node.right))
        )
    if isinstance(node, ast.Compare) and _DEPTH.fullmatch(_name(node.left)):
        ends = isinstance(node.ops[0], ast.Lt | ast.GtE)
        return any(number > ends for number in _numbers(node.comparators[0]))
    return False


def _is_budget(test: ast.Compare) -> bool:
    return any(re.search("elapsed|deadline|time_?limit|nodes", word) for word in words_in(test))


def _names_a_colour(test: ast.Compare) -> bool:
    return bool(re.search(r"'(white|black|w|b)'", ast.unparse(test), re.IGNORECASE))


def _cuts_the_moves(node: ast.Subscript) -> bool:
    is_cut = isinstance(node.slice, ast.Slice) and node.slice.upper is not None
    return is_cut and bool(re.search("moves|sorted|candidates", ast.unparse(node.value)))


def _has_own_ending(branch: ast.If, highest: int) -> bool:
    """A draw that is not worth 0, or a mate that is worth no more than an evaluation can be."""
    tested, last = " ".join(words_in(branch.test)), branch.body[-1]
    if not isinstance(last, ast.Return) or last.value is None:
        return False
    numbers = _numbers(last.value)
    if "is_checkmate" in tested:
        return 0 < max(numbers, default=0) <= highest and not words_in(last.value) - {
            "board",
            "turn",
        }
    names = " ".join(words_in(last.value))
    return bool(_DRAWN.search(tested) and (any(numbers) or re.search("(?i)contempt|draw", names)))


def _numbers(tree: ast.AST) -> list[float]:
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [v for v in values if isinstance(v, int | float) and not isinstance(v, bool)]


def _name(node: ast.AST) -> str:
    return str(getattr(node, "id", getattr(node, "attr", "")))
