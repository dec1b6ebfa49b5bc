"""Rewrites the expressions that touch scores. Whatever is not listed here is refused."""

import ast

from plyproof.programs.erasing.constants import constant
from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.syntax import (
    COMPREHENSIONS,
    Refused,
    bindings,
    called_name,
    quoted,
    targets_of,
    walk,
)
from plyproof.spec.game import Payoff

# Stands for a value of the rules, such as a move. It is no number and has no items, so a proof
# fails if it reaches a comparison: each operand gets a unary plus, which only a number survives.
ERASED = "game"
MAYBE = "maybe()"
EACH_MOVE = "for move in game.moves(state)"

_ORDER = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


class Expressions:
    def __init__(self, flow: ScoreFlow) -> None:
        self._flow = flow
        self.in_loop = False  # over the moves
        self.plain = frozenset[str]()  # variables for scores, that hold none as yet
        self.constants: set[Payoff] = set()
        self.loops: set[int] = set()  # the lines of the loops over the moves
        self.forwards: list[ast.Call] = []  # calls that hand the same position on
        self.adds = False
        self.asks_for_none = any(
            isinstance(node, ast.Compare) and _is_none(node.comparators[0]) and other.touches(node)
            for other in flow.cycle.values()
            for node in walk(other.definition)
        )

    def erased(self, node: ast.expr | None = None) -> str:
        loops = (n for n in walk(self._flow.definition) if isinstance(n, ast.For))
        targets = [name for n in loops if self._flow.recurses(n) for name in bindings(n.target)]
        name = getattr(node, "id", "")
        is_move = self.in_loop and 0 < targets.count(name) == self._flow.bound.count(name)
        if not self.asks_for_none:
            return "None"
        return ERASED if is_move else f"(None if {MAYBE} else {ERASED})"

    def whole(self, node: ast.expr) -> str:
        """All of what is assigned or returned, which may run rules if it touches no score."""
        flow = self._flow
        if not flow.touches(node, self.plain) and not flow.is_inert(node):
            return self.erased()
        return self.value(node)

    def value(self, node: ast.expr) -> str:
        if (text := self._kept(node)) is not None:
            return text
        if not self._flow.is_inert(node):
            raise Refused(node, f"mixes scores with the rules in {quoted(node)}")
        return self.erased(node)

    def number(self, node: ast.expr) -> str:
        if (text := self._kept(node)) is None:
            raise Refused(node, f"uses {quoted(node)} as a score, and it is not a constant")
        return f"+{text}"

    def test(self, node: ast.expr) -> str:
        if isinstance(node, ast.Constant):
            return str(bool(node.value))
        if not self._flow.touches(node, self.plain):
            return MAYBE
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return f"(not {self.test(operand)})"
            case ast.BoolOp(op=op, values=values):
                word = " and " if isinstance(op, ast.And) else " or "
                return f"({word.join(map(self._inner_test, values))})"
            case ast.Compare(left=left, ops=[op], comparators=[right]) if _is_none(right):
                if isinstance(op, ast.Is | ast.Eq | ast.IsNot | ast.NotEq):
                    word = "is" if isinstance(op, ast.Is | ast.Eq) else "is not"
                    return f"({self.value(left)} {word} None)"
            case ast.Compare(left=left, ops=ops, comparators=others):
                if all(type(op) in _ORDER for op in ops):
                    pairs = zip(ops, others, strict=True)
                    rest = (f" {_ORDER[type(op)]} {self.number(other)}" for op, other in pairs)
                    return f"({self.number(left)}{''.join(rest)})"
            case ast.Name(id=name) if self._is_flag(name):
                return f"{name}_"
        if not self._flow.is_inert(node):
            raise Refused(node, f"mixes scores with the rules in {quoted(node)}")
        return MAYBE

    def target(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name) if name in self._flow.scores:
                return f"{name}_"
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return f"({''.join(f'{self.target(item)}, ' for item in items)})"
            case ast.Subscript(value=ast.Name(id=name) as box, slice=ast.Constant() as key):
                if name in self._flow.scores:
                    return f"{self.target(box)}[{key.value!r}]"
        raise Refused(
            node, f"keeps something in {quoted(node)} where the rules could reach a score"
        )

    def _inner_test(self, node: ast.expr) -> str:
        if not self._flow.touches(node) and not self._flow.is_inert(node):
            raise Refused(node, f"lets a score decide whether {quoted(node)} runs")
        return self.test(node)

    def _is_flag(self, name: str) -> bool:
        flow = self._flow
        simple = (
            n for n in walk(*flow.definition.body) if [*map(ast.unparse, targets_of(n))] == [name]
        )
        values = [n.value for n in simple if isinstance(n, ast.Assign)]
        return len(values) == flow.bound.count(name) + (name in flow.parameters) and all(
            isinstance(getattr(value, "value", 0), bool) or self._is_comparison(value)
            for value in values
        )

    def _is_comparison(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Compare) and self._flow.touches(node)

    def _kept(self, node: ast.expr) -> str | None:
        """Its text in the solver, or None if it is no expression of scores."""
        flow = self._flow
        if (number := constant(flow, node)) is not None:
            self.constants.add(number)
            return f"({number!r})"
        match node:
            case ast.Constant(value=None | True | False as value):
                return repr(value)
            case ast.Name(id=name) if name in flow.scores:
                return f"{name}_"
            case ast.Tuple(elts=items):
                return f"({''.join(f'{self.value(item)}, ' for item in items)})"
            case ast.List(elts=items):
                return f"[{', '.join(map(self.value, items))}]"
            case ast.Dict(keys=keys, values=values) if all(
                isinstance(key, ast.Constant) for key in keys
            ):
                pairs = zip(filter(None, keys), values, strict=True)
                return f"{{{', '.join(f'{ast.unparse(k)}: {self.value(v)}' for k, v in pairs)}}}"
            case ast.IfExp(test=test, body=yes, orelse=no):
                return f"({self.value(yes)} if {self._inner_test(test)} else {self.value(no)})"
        return self._of_scores(node) if flow.touches(node) else None

    def _of_scores(self, node: ast.expr) -> str | None:
        flow = self._flow
        match node:
            case ast.Compare():
                return self.test(node)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return f"(-{self.number(operand)})"
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                for factor, other in ((left, right), (right, left)):
                    if (sign := constant(flow, factor)) in (1, -1):
                        return f"({'-' * (sign == -1)}{self.number(other)})"
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                is_tally = isinstance(left, ast.Name) and flow.is_tally(left.id)
                if type(constant(flow, right)) is int and not is_tally:
                    self.adds = True
                    symbol = "+" if isinstance(op, ast.Add) else "-"
                    return f"({self.number(left)} {symbol} {self.number(right)})"
            case ast.Subscript(value=box, slice=key) if flow.touches(box):
                index = key.value if isinstance(key, ast.Constant) else constant(flow, key)
                if index is not None and (text := self._kept(box)):
                    return f"{text}[{index!r}]"
            case ast.Call() if flow.is_search(node):
                return self._search(node)
            case ast.Call(func=ast.Name(id="max" | "min" as name)) if flow.is_builtin(name):
                return self._best(name, node)
            case ast.ListComp() if flow.recurses(node):
                return self._each_move(node)
        return None

    def _search(self, call: ast.Call) -> str:
        flow = self._flow
        callee, given = flow.cycle[called_name(call)], flow.arguments(call)
        if not isinstance(call.func, ast.Name) and flow.touches(call.func):
            raise Refused(call, "lets a score decide what is called")
        bounds = []
        for name in callee.bounds:
            if name not in given and constant(callee, callee.defaults()[name]) is None:
                raise Refused(call, f"leaves out `{name}`")
            own = self if name in given else Expressions(callee)
            bounds.append(own.number(given.get(name) or callee.defaults()[name]))
            self.constants |= own.constants
        if self.in_loop:
            state = "game.play(state, move)"
        elif flow.has_loop():
            state = "game.play(state, game.moves(state)[0])"  # a pass, which is the only move
        else:
            state = "state"
            self.forwards.append(call)
        return f"{callee.name}_search({', '.join(['game', state, *bounds])})"

    def _best(self, name: str, call: ast.Call) -> str | None:
        match call.args, call.keywords:
            case [_, _, *_], []:
                return f"{name}({', '.join(map(self.number, call.args))})"
            case [items], [] if self._holds_pairs(items):
                return f"{name}({self._items(items)}, key=lambda item: +item[0])"
            case [items], []:
                return f"(+{name}({self._items(items)}))"
            case [_, *_], [ast.keyword(arg="key", value=ast.Lambda() as key)]:
                match key.args.args, key.body:
                    case [item], ast.Subscript(ast.Name(id=used), ast.Constant(value=index)):
                        if item.arg == used:
                            given = ", ".join(map(self._items, call.args))
                            return f"{name}({given}, key=lambda item: +item[{index!r}])"
        return None

    def _holds_pairs(self, node: ast.expr) -> bool:
        """Each item is a tuple with a score first, and nothing of the kind after it."""
        flow = self._flow
        if isinstance(node, COMPREHENSIONS):
            return isinstance(node.elt, ast.Tuple) and not any(map(flow.touches, node.elt.elts[1:]))
        name = getattr(node, "id", "")
        made = (s for s in walk(*flow.definition.body) if isinstance(s, ast.Assign))
        values = [s.value for s in made if [*map(ast.unparse, s.targets)] == [name]]
        uses = [n for n in walk(*flow.definition.body) if getattr(n, "id", None) == name]
        bests = (n for n in walk(flow.definition) if called_name(n) in ("max", "min"))
        others = set(uses).difference(*map(ast.iter_child_nodes, bests))
        is_unchanged = len(values) == len(others) == 1 and isinstance(values[0], ast.ListComp)
        return is_unchanged and self._holds_pairs(values[0])

    def _items(self, node: ast.expr) -> str:
        is_search = isinstance(node, COMPREHENSIONS) and self._flow.recurses(node)
        return self._each_move(node) if is_search else self.value(node)  # type: ignore[arg-type]

    def _each_move(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        if self.in_loop or any(map(self._flow.touches, node.generators)):
            raise Refused(node, "searches in a comprehension that is not plainly over the moves")
        self.loops.add(node.lineno)
        self.in_loop = True
        text = f"[{self.value(node.elt)} {EACH_MOVE}]"
        self.in_loop = False
        return text


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None
