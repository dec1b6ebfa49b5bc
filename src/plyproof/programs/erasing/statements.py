"""Rewrites a function's statements, for one side, over the game protocol."""

import ast
from itertools import count
from typing import NamedTuple, TypeAlias

from plyproof.programs.erasing.effects import Steering
from plyproof.programs.erasing.expressions import EACH_MOVE, MAYBE, Expressions
from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.leaves import Leaves
from plyproof.programs.erasing.syntax import (
    Refused,
    always_returns,
    bindings,
    escapes,
    quoted,
    reachable,
    targets_of,
    variables,
    walk,
)

_MAX_PATHS = 200
ONE_MOVE = "len(game.moves(state)) == 1"


class SkeletonLine(NamedTuple):
    text: str
    number: int  # of the line that it comes from


Code: TypeAlias = list[SkeletonLine]


def indented(code: Code) -> Code:
    return [
        SkeletonLine(f"    {text}", number) for text, number in code or [SkeletonLine("pass", 0)]
    ]


def branches(test: str, number: int, yes: Code, no: Code) -> Code:
    if test == MAYBE and [line.text for line in yes] == [line.text for line in no]:
        return yes
    otherwise = [SkeletonLine("else:", number), *indented(no)] if no else []
    return [SkeletonLine(f"if {test}:", number), *indented(yes), *otherwise]


class Statements:
    def __init__(self, flow: ScoreFlow, leaves: Leaves) -> None:
        self._flow, self._leaves = flow, leaves
        self.expressions = Expressions(flow)
        self._paths = count()
        self._break: Code = []  # what a `break` does here
        self._guards: Code = []  # of the loop in hand: tests that may run between two moves

    def function(self, body: list[ast.stmt]) -> Code:
        """What it does at a position that is not a leaf."""
        return self._opening(body, [], frozenset(), frozenset(self._flow.bounds)) or []

    def _opening(
        self, block: list[ast.stmt], before: list[ast.stmt], plain: frozenset[str],
        bounded: frozenset[str],
    ) -> Code | None:  # fmt: skip
        """Follows each path until a score first decides something. None if all end in leaves."""
        flow, block = self._flow, reachable(block)
        if not flow.recurses(*block):
            if not always_returns(block):
                raise Refused([flow.definition, *before, *block][-1], "can end with no score")
            self._leaves.add(block, bounded, before)
            return None
        first, rest = block[0], block[1:]
        if flow.is_rule(first, plain):
            self._leaves.add([first] * bool(escapes(first)), bounded, before)
            return self._opening(rest, [*before, first], plain, bounded)
        if isinstance(first, ast.If) and not flow.touches(first.test, plain):
            if next(self._paths) > _MAX_PATHS:
                raise Refused(first, "has too many paths through it")
            yes, no = (
                self._opening(part + rest, before, plain, bounded)
                for part in (first.body, first.orelse)
            )
            if yes is None or no is None:
                return no if yes is None else yes
            if _loops(yes) != _loops(no):
                only, several = sorted((yes, no), key=_loops)
                return branches(f"{ONE_MOVE} and {MAYBE}", first.lineno, only, several)
            return branches(MAYBE, first.lineno, yes, no)
        if targets_of(first) and not flow.recurses(first):
            self.expressions.plain = plain
            code, names = self._simple(first), frozenset(bindings(first))
            if variables(first) & bounded:
                # An item may belong to a list that has other names too.
                items = (
                    node for node in walk(*targets_of(first)) if isinstance(node, ast.Subscript)
                )
                bounded |= flow.scores if any(items) else names
            plain = plain | names if _is_plain(first, flow, plain) else plain - names
            after = self._opening(rest, [*before, first], plain, bounded)
            return None if after is None else code + after
        self.expressions.plain = frozenset()
        code = self._block(block)
        Steering(flow).check(block)
        return code

    def _block(self, block: list[ast.stmt]) -> Code:
        kept = (statement for statement in block if not self._flow.is_erased(statement))
        return [line for statement in kept for line in self._statement(statement)]

    def _statement(self, statement: ast.stmt) -> Code:
        match statement:
            case ast.If(test=test, body=body, orelse=orelse):
                text = self.expressions.test(test)
                return branches(text, statement.lineno, self._block(body), self._block(orelse))
            case ast.For() if self._flow.recurses(statement) and not self.expressions.in_loop:
                return self._moves(statement)
            case ast.Break():
                return self._break
        return self._simple(statement)

    def _simple(self, statement: ast.stmt) -> Code:
        expressions = self.expressions
        match statement:
            case ast.Continue():
                text = "continue"
            case ast.Return(value=value):
                text = f"return {expressions.whole(value) if value else None}"
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                targets = "".join(f"{expressions.target(t)} = " for t in targets_of(statement))
                text = targets + expressions.whole(value)
            case ast.AugAssign(target=ast.Name() | ast.Subscript() as target, op=op, value=value):
                result = ast.copy_location(ast.BinOp(target, op, value), statement)
                is_tally = isinstance(target, ast.Name) and self._flow.is_tally(target.id)
                read = expressions.value if is_tally else expressions.number
                text = f"{expressions.target(target)} = {read(result)}"
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as box, "append"), [item], [])):
                text = f"{expressions.target(box)}.append({expressions.value(item)})"
            case _:
                raise Refused(statement, f"mixes scores with the rules in {quoted(statement)}")
        return [SkeletonLine(text, statement.lineno)]

    def _moves(self, loop: ast.For) -> Code:
        """A nest of loops, and the tests that pick the legal moves in it, become one loop."""
        at, self._guards = loop.lineno, []
        self.expressions.loops.add(at)
        self.expressions.in_loop = True
        body = self._turn(self._body(loop), [SkeletonLine("break", at)])
        self.expressions.in_loop = False
        return [SkeletonLine(f"{EACH_MOVE}:", at), *indented(self._guards + body)]

    def _body(self, loop: ast.For) -> list[ast.stmt]:
        if loop.orelse:
            raise Refused(loop, "has an `else` on its loop over the moves")
        for part in (loop.target, loop.iter):
            if self._flow.touches(part):
                raise Refused(loop, f"lets a score affect the moves, through {quoted(part)}")
        return loop.body

    def _turn(self, block: list[ast.stmt], leave: Code) -> Code:
        """One turn of a loop, in which a `break` does `leave`."""
        flow = self._flow
        place = next(i for i, statement in enumerate(block) if flow.recurses(statement))
        before, middle, after = block[:place], block[place], block[place + 1 :]
        skips = [s for s in before if flow.is_rule(s) and escapes(s) == {ast.Continue}]
        before = [statement for statement in before if statement not in skips]
        self._break = leave
        if isinstance(middle, ast.For):
            self._between(before)
            # After a `break` in the inner loop, the tests that follow it must leave this one too.
            goes_on = SkeletonLine("assert False", middle.lineno)
            return self._turn(self._body(middle), [*self._between(after), goes_on])
        if isinstance(middle, ast.If) and not flow.touches(middle.test):
            for legal, other in ((middle.body, middle.orelse), (middle.orelse, middle.body)):
                if all(flow.is_rule(s) and escapes(s) <= {ast.Continue} for s in other):
                    first, last = self._between(before), self._between(after)
                    return first + self._turn(legal, leave) + last
        if skips:
            self._between([s for s in before if s.lineno <= skips[-1].lineno])
        return self._block([*before, middle, *after])

    def _between(self, block: list[ast.stmt]) -> Code:
        """Code that also runs where there is no move. It may only test for a cut-off."""
        flow = self._flow
        kept = [statement for statement in block if not flow.is_erased(statement)]
        for statement in kept:
            parts = statement.body + statement.orelse if isinstance(statement, ast.If) else []
            if [type(part) for part in parts if not flow.is_idle(part)] != [ast.Break]:
                raise Refused(statement, "runs even where there is no move, and is not a cut-off")
        code = self._block(kept)
        self._guards += branches(MAYBE, kept[0].lineno, code, []) if code else []
        return code


def _loops(code: Code) -> bool:
    return any(EACH_MOVE in line.text for line in code)


def _is_plain(statement: ast.stmt, flow: ScoreFlow, plain: frozenset[str]) -> bool:
    """It gives its variables something of the rules, in which no score can be kept later."""
    if not isinstance(statement, ast.Assign) or flow.touches(statement.value, plain):
        return False
    return isinstance(statement.value, ast.Call) or not any(
        isinstance(node, ast.List | ast.Dict) for node in walk(statement.value)
    )
