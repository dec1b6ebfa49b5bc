"""A function as it runs for one side: with the test of whose turn it is answered throughout."""

import ast
from typing import Any, NamedTuple

from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.syntax import always_returns, bindings, copy_of, walk

_STEADY = (ast.Compare, ast.Constant, ast.BinOp, ast.UnaryOp, ast.cmpop, ast.operator, ast.unaryop)


class Question(NamedTuple):
    """`subject == value`, or the truth of `subject` if there is no value."""

    subject: str
    value: str = ""


def question_of(test: ast.expr) -> tuple[Question, bool]:
    """What a test asks, and the answer that makes it true."""
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            question, answer = question_of(operand)
            return question, not answer
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() as op], comparators=[right]):
            return Question(ast.unparse(left), ast.unparse(right)), isinstance(op, ast.Eq)
    return Question(ast.unparse(test)), True


def for_side(flow: ScoreFlow, answers: dict[Question, bool]) -> list[ast.stmt] | None:
    """None if it asks more than once, and the answer could change in between."""
    folder = _Folder(flow, answers)
    body = folder.block(copy_of(flow.definition.body))
    asks_once = len(folder.asked) <= 1 and not folder.repeats
    return body if asks_once or all(_is_steady(flow, test) for test in folder.asked) else None


def _is_steady(flow: ScoreFlow, test: ast.expr) -> bool:
    """It is made of variables that keep their values for the whole call."""
    once = {n for s in flow.definition.body if isinstance(s, ast.Assign) for n in bindings(s)}
    for node in walk(test):
        if isinstance(node, ast.Name) and node.id in flow.locals:
            allowed = node.id in once and node.id not in flow.parameters
            steady = flow.bound.count(node.id) <= allowed
        elif isinstance(node, ast.Name | ast.Attribute):
            steady = flow.names.is_fixed(node.id if isinstance(node, ast.Name) else node.attr)
        else:
            steady = isinstance(node, _STEADY)
        if not steady:
            return False
    return True


class _Folder(ast.NodeTransformer):
    def __init__(self, flow: ScoreFlow, answers: dict[Question, bool]) -> None:
        self._flow, self._answers = flow, answers
        self._loops = 0
        self.asked: list[ast.expr] = []
        self.repeats = False

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(statements, [])
        self.generic_visit(holder)
        return holder.body

    def visit(self, node: ast.AST) -> Any:
        flow = self._flow
        if isinstance(node, ast.stmt) and flow.is_erased(node):
            return node
        if isinstance(node, ast.Call) and flow.is_search(node):
            node.args = [self.visit(a) if flow.touches(a) else a for a in node.args]
            return node
        if isinstance(node, ast.Lambda):
            return node
        is_loop = isinstance(node, ast.For | ast.While | ast.ListComp | ast.GeneratorExp)
        self._loops += is_loop
        result = super().visit(node)
        self._loops -= is_loop
        return result

    def visit_If(self, node: ast.If) -> Any:
        if (answer := self._answer(node.test)) is None:
            node.test = self._test(node.test)
            is_leaf = always_returns(node.body) and all(map(self._flow.is_rule, node.body))
            node.body = node.body if is_leaf else self.block(node.body)
            node.orelse = self.block(node.orelse)
            return node
        match node.orelse:
            case [ast.If() as other] if not answer and self._flow.is_inert(other.test):
                if self._known(other.test):  # an `elif`, so nothing has happened in between
                    return self.block(other.body)
        return self.block(node.body if answer else node.orelse)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if (answer := self._answer(node.test)) is None:
            node.test = self._test(node.test)
            node.body, node.orelse = self.visit(node.body), self.visit(node.orelse)
            return node
        return self.visit(node.body if answer else node.orelse)

    def _test(self, test: ast.expr) -> ast.expr:
        if (answer := self._answer(test)) is not None:
            return ast.copy_location(ast.Constant(answer), test)
        if isinstance(test, ast.BoolOp) and self._flow.touches(test):
            test.values = [self._test(value) for value in test.values]
            return test
        return self.visit(test) if self._flow.touches(test) else test

    def _known(self, test: ast.expr) -> bool | None:
        question, true_if = question_of(test)
        answer = self._answers.get(question)
        return None if answer is None or self._flow.touches(test) else answer == true_if

    def _answer(self, test: ast.expr) -> bool | None:
        if (answer := self._known(test)) is not None:
            self.asked.append(test)
            self.repeats |= self._loops > 0
        return answer
