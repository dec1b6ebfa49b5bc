"""Puts a false assertion into words, with the values on both sides of its comparison.

The claim runs just as it was written. So the sides are worked out again afterwards, in the frame
where it failed, and they are shown only if the comparison is false once more.
"""

import ast
import linecache
import reprlib
import sys
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from plyproof.core.replies import steady
from plyproof.core.sources import at
from plyproof.core.text import printable


def failed_assertion(error: AssertionError) -> str:
    *_, (frame, line) = walk_tb(error.__traceback__)
    message = f" It says: {steady(printable(error))}" if error.args else ""
    return _described(frame, line, ast.Assert, "An assertion fails") + message


def false_return(claim: Callable[[], object], code: CodeType) -> str:
    """Runs the claim once more, to see which `return` it leaves by."""
    exits: list[tuple[FrameType, int]] = []

    def see(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            exits[:] = [(frame, frame.f_lineno)]

    before = sys.getprofile()
    sys.setprofile(see)
    try:
        with suppress(Exception):
            claim()
    finally:
        sys.setprofile(before)
    words = "It returns False"
    return _described(*exits[0], ast.Return, words) if exits else f"{words}."


def _described(frame: FrameType, line: int, kind: type, otherwise: str) -> str:
    place = at(frame.f_code.co_filename, line)
    test = _test_at(frame.f_code.co_filename, line, kind)
    if test is None:
        return f"{otherwise}{place}."
    sides = ""
    with suppress(Exception):
        sides = _sides(test, {**frame.f_globals, **frame.f_locals})
    return f"`{_source(test)}` is false{place}{sides and ': '}{sides}."


def _test_at(file: str, line: int, kind: type) -> ast.expr | None:
    """What the statement on that line asserts, or returns."""
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    except SyntaxError:
        return None
    statements: list[Any] = [node for node in nodes if isinstance(node, kind)]
    found = [node for node in statements if node.lineno <= line <= node.end_lineno]
    test = None if len(found) != 1 else found[0].test if kind is ast.Assert else found[0].value
    return None if isinstance(test, ast.Constant) else test


def _sides(test: ast.expr, names: dict[str, Any]) -> str:
    def evaluate(node: ast.expr) -> Any:
        return eval(ast.unparse(node), names)

    if isinstance(test, ast.BoolOp):
        false = (part for part in test.values if not evaluate(part))
        parts = [next(false)] if isinstance(test.op, ast.And) else false
        return "; ".join(filter(None, (_sides(part, names) for part in parts)))
    if not isinstance(test, ast.Compare):
        return ""
    operands = [test.left, *test.comparators]
    values = {f"side_{place}": evaluate(operand) for place, operand in enumerate(operands)}
    left, *others = map(ast.Name, values)
    if eval(ast.unparse(ast.Compare(left, test.ops, [*others])), dict(values)):
        return ""
    shown = zip(map(_source, operands), map(reprlib.repr, values.values()), strict=True)
    return ", and ".join(f"{text} is {steady(printable(v))}" for text, v in shown if text != v)


def _source(node: ast.expr) -> str:
    return printable(ast.unparse(node), 300)
