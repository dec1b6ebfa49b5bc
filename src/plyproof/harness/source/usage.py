"""What a search does with one parameter, wherever it hands it."""

import ast

from plyproof.harness.source.flow import ValueFlow, Variable
from plyproof.harness.source.outline import words_in


class Usage:
    """`arguments` are what the search's own calls give for the parameter."""

    def __init__(self, flow: ValueFlow, variable: Variable) -> None:
        self._flow, self._aliases = flow, flow.aliases(variable)
        self._uses = flow.uses(self._aliases)
        self._parents = [parent for parent, _ in self._uses]
        self.arguments = [value for to, value in flow.passed if to in self._aliases]

    def is_changed_by(self, operator: type[ast.AST], anywhere: bool = False) -> bool:
        """Whether `not it`, `-it`, `it - 1` or `it + 1` comes back as the next call's value of it,
        or is handed to a call `anywhere`."""
        flow = self._flow
        goal = {to for to, _ in flow.passed} if anywhere else self._aliases
        for parent in self._parents:
            if not isinstance(getattr(parent, "op", None), operator):
                continue
            if isinstance(parent, ast.AugAssign) and ast.unparse(parent.value) == "1":
                return True
            if isinstance(parent, ast.UnaryOp) or ast.unparse(parent).endswith(" 1"):
                takers = (to for to, value in (*flow.passed, *flow.assigned) if value is parent)
                if any(flow.aliases(to) & goal for to in takers):
                    return True
        return False

    def counts_down(self) -> bool:
        return self.is_changed_by(ast.Sub, anywhere=True)

    def limits_a_counter(self) -> bool:
        tests = (parent for parent in self._parents if isinstance(parent, ast.Compare))
        sides = {self._flow.variable(side) for t in tests for side in (t.left, *t.comparators)}
        others = (Usage(self._flow, side) for side in sides - self._aliases if side)
        return any(other.is_changed_by(ast.Add, anywhere=True) for other in others)

    def is_table(self) -> bool:
        items = (parent for parent in self._parents if isinstance(parent, ast.Subscript))
        members = {parent.attr for parent in self._parents if isinstance(parent, ast.Attribute)}
        asks = "get" in members or self.is_compared()
        return (
            asks and any(isinstance(i.ctx, ast.Store) for i in items)
        ) or "setdefault" in members

    def is_compared(self) -> bool:
        return any(isinstance(parent, ast.Compare) for parent in self._parents)

    def is_raised(self) -> bool:
        """As `alpha` is."""
        calls = (parent for parent in self._parents if isinstance(parent, ast.Call))
        return any(ast.unparse(call.func) == "max" for call in calls)

    def is_side(self) -> bool:
        """Whether it signs a score, or is compared with a player."""
        for parent in self._parents:
            multiplies = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult)
            if multiplies and words_in(parent) & {"payoff", "evaluate"}:
                return True
            if isinstance(parent, ast.Compare) and words_in(parent) & {"to_move", "MAX", "MIN"}:
                return True
        return False

    def selects(self, by_equality: bool = False) -> set[str]:
        """Which of `max` and `min` it selects when it is true, or when it equals something."""
        tests = [node for _, node in self._uses]
        if by_equality:
            compared = (parent for parent in self._parents if isinstance(parent, ast.Compare))
            tests = [test for test in compared if isinstance(test.ops[0], ast.Eq)]
        branches = (n for n in self._flow.nodes if isinstance(n, ast.If | ast.IfExp))
        bodies = (branch.body for branch in branches if branch.test in tests)
        nodes = (node for body in bodies for node in (body if isinstance(body, list) else [body]))
        return {word for node in nodes for word in words_in(node) & {"max", "min"}}

    def varies(self) -> bool:
        return any(self._flow.variable(each) not in self._aliases for each in self.arguments)
