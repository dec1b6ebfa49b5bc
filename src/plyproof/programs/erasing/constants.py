"""Expressions that are the same number at every call, such as a best score's starting value."""

import ast
import operator
from collections.abc import Callable
from math import isnan
from typing import Any

from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.syntax import copy_of, dotted
from plyproof.spec.game import Payoff

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: lambda base, power: base**power if 0 <= power < 400 and abs(base) < 1e9 else None,
}


def number_from(text: str) -> Payoff:
    return int(text) if text.removeprefix("-").isdigit() else float(text)


def constant(flow: ScoreFlow, node: ast.expr) -> Payoff | None:
    try:
        value = _value(flow, node)
        return value if type(value) in (int, float) and not isnan(value) else None
    except (TypeError, ValueError, ArithmeticError):
        return None


def with_aliases_written_out(flow: ScoreFlow) -> ast.FunctionDef:
    """For `big = 1000` or `pick = max if ... else min`, the value stands wherever the name did."""
    definition = copy_of(flow.definition)
    for place, statement in enumerate(definition.body):
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                others = {*flow.parameters, *flow.scores, *flow.outer}
                if flow.bound.count(name) == 1 and name not in others and _is_alias(flow, value):
                    for later in definition.body[place + 1 :]:
                        _Writer(name, value).visit(later)
    return definition


def _is_alias(flow: ScoreFlow, value: ast.expr) -> bool:
    if isinstance(value, ast.IfExp):
        return _is_alias(flow, value.body) and _is_alias(flow, value.orelse)
    return constant(flow, value) is not None or dotted(value) in (["max"], ["min"])


class _Writer(ast.NodeTransformer):
    def __init__(self, name: str, value: ast.expr) -> None:
        self._name, self._value = name, value

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy_of(self._value) if node.id == self._name else node


def _value(flow: ScoreFlow, node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(flow, operand))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(flow, left), _value(flow, right))
        case ast.Call(func=ast.Name(id="float" | "int" as name), args=[given], keywords=[]):
            inner = given.value if isinstance(given, ast.Constant) else _value(flow, given)
            return (float if name == "float" else int)(inner) if flow.is_builtin(name) else None  # type: ignore[arg-type]
    parts = dotted(node)
    if not parts or parts[0] in flow.bound:
        return None
    is_self = flow.is_method and parts[0] == flow.positional[0] and len(parts) > 1
    if (parts[0] in flow.locals and not is_self) or not all(
        map(flow.names.is_fixed, parts[is_self:])
    ):
        return None
    return number_from(flow.lookup(".".join(["", *parts[1:]] if is_self else parts)))
