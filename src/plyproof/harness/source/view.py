"""Whether a native solver's source is shaped to score for the player who moves at the root."""

import ast
from collections.abc import Iterator

from plyproof.harness.source.flow import ValueFlow
from plyproof.harness.source.outline import Outline, words_in

_EACH_MOVE = ast.For | ast.ListComp | ast.DictComp | ast.GeneratorExp | ast.Lambda


def view_in(outline: Outline, name: str) -> str:
    """`mover` if it negates what its search returns, `root` if it only signs its leaves, and `max`
    if it does neither, or if it signs the finished search's result once more."""
    flow, searches = ValueFlow(outline, outline.reach(name)), outline.recursive(name)
    callers = [outline.functions[each] for each in outline.reach(name) if outline.recursive(each)]
    negates = signs_leaves = False
    for node, operands in ((node, _signed_by(node)) for node in flow.nodes):
        if not operands:
            continue
        calls = [call for operand in operands for call in _calls_behind(operand, flow)]
        around, owner = list(flow.ancestors(node)), flow.owner(node)
        is_result = any({*flow.callees[call]} & {*searches, *callers} for call in calls)
        is_returned = any(isinstance(each, ast.Return) for each in around)
        if not is_result and any(words_in(call.func) & {"payoff", "evaluate"} for call in calls):
            signs_leaves |= is_returned
        elif owner in searches:
            negates |= is_result and isinstance(node, ast.UnaryOp)
        elif owner in callers and not any(isinstance(each, _EACH_MOVE) for each in around):
            is_argument = any(flow.callees.get(e) for e in around if isinstance(e, ast.Call))
            if (is_result or is_returned) and not is_argument:
                return "max"
    return "mover" if negates else "root" if signs_leaves and searches else "max"


def _signed_by(node: ast.AST) -> list[ast.expr]:
    """The operands whose sign an expression may change. A constant is no score."""
    operands: list[ast.expr] = []
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        operands = [node.operand]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        operands = [node.left, node.right]
    elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Mult):
        return [node.target, node.value]
    return [] if any(words_in(each) <= {"math", "inf", "float"} for each in operands) else operands


def _calls_behind(operand: ast.expr, flow: ValueFlow) -> Iterator[ast.Call]:
    """The calls in an operand, and in what was assigned to it."""
    whole = operand.value if isinstance(operand, ast.Subscript | ast.Attribute) else operand
    values = [operand, *(value for to, value in flow.assigned if to == flow.variable(whole))]
    return (node for value in values for node in ast.walk(value) if isinstance(node, ast.Call))
