"""Follows a parameter through assignments and calls."""

import ast
from collections.abc import Iterator
from typing import TypeAlias

from plyproof.harness.source.outline import Function, Outline, arguments_of, parameter_names

# The function that owns a name, and the name. Attributes, such as `self.game`, have no owner.
Variable: TypeAlias = tuple[Function | None, str]


class ValueFlow:
    """The values that are handed about within some of a file's functions."""

    def __init__(self, outline: Outline, names: list[str]) -> None:
        self._outline = outline
        self.nodes: list[ast.AST] = []
        self.parents: dict[ast.AST, ast.AST] = {}
        self.callees: dict[ast.Call, list[Function]] = {}
        self.passed: list[tuple[Variable, ast.expr]] = []  # each parameter, with an argument
        self.assigned: list[tuple[Variable, ast.expr]] = []
        self._variables: dict[ast.AST, Variable] = {}
        for name in dict.fromkeys(names):
            self._read(name)

    def variable(self, node: ast.AST) -> Variable | None:
        return self._variables.get(node)

    def aliases(self, variable: Variable) -> set[Variable]:
        """The variable, and those that are given its value."""
        handed = [(to, self.variable(value)) for to, value in (*self.passed, *self.assigned)]
        found = {variable}
        while more := {to for to, source in handed if source in found} - found:
            found |= more
        return found

    def uses(self, variables: set[Variable]) -> list[tuple[ast.AST, ast.AST]]:
        """Each mention of them, after the expression or the statement that it is a part of."""
        return [(self.parents[n], n) for n, v in self._variables.items() if v in variables]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def owner(self, node: ast.AST) -> Function:
        return next(each for each in self.ancestors(node) if isinstance(each, Function))

    def _read(self, name: str) -> None:
        nodes = list(self._outline.nodes([name]))
        self.nodes += nodes
        self.parents |= {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        own = {(f, p) for f in nodes if isinstance(f, Function) for p in parameter_names(f)}
        names = [node for node in nodes if isinstance(node, ast.Name)]
        shared = {(self.owner(n), s) for n in nodes if isinstance(n, ast.Nonlocal) for s in n.names}
        own |= {(self.owner(n), n.id) for n in names if isinstance(n.ctx, ast.Store)} - shared
        for node in names:
            owners = (f for f in self.ancestors(node) if isinstance(f, Function))
            self._variables[node] = next((f for f in owners if (f, node.id) in own), None), node.id
        self._variables |= {
            n: (None, ast.unparse(n)) for n in nodes if isinstance(n, ast.Attribute)
        }
        inner = {node.name: node for node in nodes[1:] if isinstance(node, ast.FunctionDef)}
        for each in nodes:
            if isinstance(each, ast.Call):
                self._read_call(each, name, inner)
            elif isinstance(each, ast.Assign | ast.AnnAssign) and each.value:
                target = each.targets[0] if isinstance(each, ast.Assign) else each.target
                targets = getattr(target, "elts", [target])
                values = getattr(each.value, "elts", []) if len(targets) > 1 else []
                pairs = zip(targets, values or [each.value] * len(targets), strict=False)
                self.assigned += [(v, value) for to, value in pairs if (v := self.variable(to))]

    def _read_call(self, call: ast.Call, caller: str, inner: dict[str, ast.FunctionDef]) -> None:
        outline = self._outline
        callees = {
            outline.functions[name]: outline.parameters(name)
            for name in outline.resolve(call.func, caller)
        }
        if isinstance(call.func, ast.Name) and (function := inner.get(call.func.id)):
            callees = {function: parameter_names(function)}
        self.callees[call] = list(callees)
        for callee, parameters in callees.items():
            self.passed += [((callee, p), v) for p, v in arguments_of(call, parameters).items()]
