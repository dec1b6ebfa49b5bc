"""Lowers expressions, in Python's order of evaluation. Each leaves its value in a temporary."""

import ast
from collections.abc import Sequence
from itertools import count

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.source import ir
from plyproof.proofs.source.idioms import selection
from plyproof.proofs.source.ir import Label, Name
from plyproof.proofs.source.scopes import SOURCE, Function, Scope

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitXor: "xor",
    ast.BitAnd: "and",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.Is: "is",
    ast.In: "in",
}
NEGATED: dict[type[ast.AST], str] = {ast.NotEq: "eq", ast.IsNot: "is", ast.NotIn: "in"}


def operator(node: ast.AST) -> str:
    if type(node) not in OPERATORS:
        raise unmodelled(f"the operator {type(node).__name__}")
    return OPERATORS[type(node)]


class Expressions:
    def __init__(self, code: ir.Code, scope: Scope) -> None:
        self.code, self.scope, self.line = code, scope, code.line
        self.cells = scope.cells | set(code.free)
        self._numbers = count()

    def nested(self, node: Function) -> Name:
        """Makes a function."""
        raise NotImplementedError

    def emit(self, instruction: ir.Instruction) -> None:
        self.code.instructions.append(instruction)
        self.code.lines.append(self.line)

    def mark(self, label: Label) -> None:
        label.position = len(self.code.instructions)

    def temporary(self) -> Name:
        return f"%{next(self._numbers)}"

    def apply(self, operation: str, *args: Name, detail: object = None) -> Name:
        self.emit(ir.Apply(target := self.temporary(), operation, args, detail))
        return target

    def constant(self, value: object) -> Name:
        self.emit(ir.Constant(target := self.temporary(), value))
        return target

    def identifier(self, name: str) -> str:
        if name.startswith("__") and not name.endswith("__"):
            raise unmodelled(f"the private name {name}", "start it with one underscore")
        return name

    def load(self, name: str) -> Name:
        if name in self.cells:
            return self.apply("load_cell", name)
        if name not in self.scope.locals:
            return self.apply("load_global", detail=name)
        self.emit(ir.Copy(target := self.temporary(), name))
        return target

    def store(self, name: str, value: Name) -> None:
        if self.identifier(name) in self.cells:
            self.apply("store_cell", name, value)
        elif name in self.scope.locals:
            self.emit(ir.Copy(name, value))
        else:
            self.apply("store_global", value, detail=name)

    def branch(self, test: ast.expr, otherwise: Label) -> None:
        self.emit(ir.Branch(self.apply("truth", self.value(test)), otherwise))

    def values(self, nodes: Sequence[ast.expr | None]) -> list[Name]:
        return [self.value(node) if node else self.constant(None) for node in nodes]

    def value(self, node: ast.expr) -> Name:
        match node:
            case ast.Constant(value) if not isinstance(value, bytes | complex):
                return self.constant(value)
            case ast.Name(name):
                written = name != SOURCE or hasattr(node, "lineno")
                return self.load(self.identifier(name) if written else name)
            case ast.NamedExpr(ast.Name(name), source):
                self.store(name, result := self.value(source))
                return result
            case ast.Attribute(ast.Call(ast.Name("super"), [], []), name):
                return self._inherited(self.identifier(name))
            case ast.Attribute(owner, name):
                return self.apply("getattr", self.value(owner), detail=self.identifier(name))
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                return self.apply("getslice", *self.values([owner, start, stop, step]))
            case ast.Subscript(owner, key):
                return self.apply("getitem", *self.values([owner, key]))
            case ast.UnaryOp(ast.Not(), operand):
                return self.apply("not", self.apply("truth", self.value(operand)))
            case ast.UnaryOp(op, operand):
                return self.apply(operator(op), self.value(operand))
            case ast.BinOp(left, op, right):
                return self.apply(operator(op), *self.values([left, right]))
            case ast.BoolOp(op, operands):
                return self._shortcut(operands, stop_on=isinstance(op, ast.Or))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Call():
                return self._call(node)
            case ast.Tuple([first, ast.Starred(rest)]) if not isinstance(first, ast.Starred):
                return self.apply("prefix", *self.values([first, rest]))
            case ast.Tuple(items):
                return self._tuple(items)
            case ast.List(items):
                return self._list(items)
            case ast.Dict(keys, values) if None not in keys:
                pairs = [part for pair in zip(keys, values, strict=True) for part in pair]
                return self.apply("dict", *self.values(pairs))
            case ast.JoinedStr(parts):
                self.values(parts)
                return self.apply("text")
            case ast.FormattedValue(shown, _, None):
                return self.apply("text", self.value(shown))
            case ast.FormattedValue(shown, conversion, ast.JoinedStr([ast.Constant(str(form))])):
                item = self.value(shown)
                converted = item if conversion == -1 else self.apply("text", item)
                return self.apply("format", converted, detail=form)
            case ast.Lambda():
                return self.nested(node)
            case ast.GeneratorExp() | ast.ListComp() | ast.DictComp():
                return self._comprehension(node)
        raise unmodelled(f"`{ast.unparse(node)[:40]}`")

    def _inherited(self, name: str) -> Name:
        first = next(iter(self.code.signature.parameters.values()), None)
        if "__class__" not in self.code.free or not first or first.kind >= first.VAR_POSITIONAL:
            raise unmodelled("super() outside a method")
        return self.apply("super", *map(self.load, ("super", "__class__", first.name)), detail=name)

    def _shortcut(self, operands: list[ast.expr], stop_on: bool) -> Name:
        result, end = self.temporary(), Label()
        for operand in operands[:-1]:
            self.emit(ir.Copy(result, self.value(operand)))
            truth = self.apply("truth", result)
            self.emit(ir.Branch(self.apply("not", truth) if stop_on else truth, end))
        self.emit(ir.Copy(result, self.value(operands[-1])))
        self.mark(end)
        return result

    def _comparison(self, node: ast.Compare) -> Name:
        result, end, left = self.temporary(), Label(), self.value(node.left)
        for position, (op, operand) in enumerate(zip(node.ops, node.comparators, strict=True)):
            if position:
                self.emit(ir.Branch(result, end))
            is_last_test = operand is node.comparators[-1] and isinstance(op, ast.In | ast.NotIn)
            if is_last_test and isinstance(operand, ast.Set | ast.List) and operand.elts:
                operand = ast.Tuple(operand.elts)
            right = self.value(operand)
            outcome = self.apply(NEGATED.get(type(op)) or operator(op), left, right)
            self.emit(
                ir.Copy(result, self.apply("not", outcome) if type(op) in NEGATED else outcome)
            )
            left = right
        self.mark(end)
        return result

    def _conditional(self, node: ast.IfExp) -> Name:
        result, otherwise, end = self.temporary(), Label(), Label()
        self.branch(node.test, otherwise)
        self.emit(ir.Copy(result, self.value(node.body)))
        self.emit(ir.Jump(end))
        self.mark(otherwise)
        self.emit(ir.Copy(result, self.value(node.orelse)))
        self.mark(end)
        return result

    def _call(self, node: ast.Call) -> Name:
        callee, args = self.value(node.func), self._tuple(node.args)
        keywords = self.values([keyword.value for keyword in node.keywords])
        names = tuple(keyword.arg for keyword in node.keywords)
        return self.apply("call", callee, args, *keywords, detail=names)

    def _tuple(self, items: list[ast.expr]) -> Name:
        starred = tuple(isinstance(item, ast.Starred) for item in items)
        parts = [item.value if isinstance(item, ast.Starred) else item for item in items]
        return self.apply("tuple", *self.values(parts), detail=starred)

    def _list(self, items: list[ast.expr]) -> Name:
        if not any(isinstance(item, ast.Starred) for item in items):
            return self.apply("list", self._tuple(items))
        result = self._list([])
        for item in items:
            part = self.value(item.value) if isinstance(item, ast.Starred) else self._tuple([item])
            self.apply("splice", result, part)
        return result

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp | ast.DictComp) -> Name:
        first = node.generators[0]
        found = selection(node) if isinstance(node, ast.ListComp) else None
        if found and found[1].id in self.scope.locals - self.scope.rebound_inside:
            test, other = found
            return self.apply("selected", *self.values([first.iter, other]), self.constant(test))
        function, source = self.nested(node), self.value(first.iter)
        if isinstance(node, ast.DictComp):
            keyed_by_item = ast.unparse(node.key) == ast.unparse(first.target)
            if keyed_by_item and not first.ifs and len(node.generators) == 1:
                return self.apply("dict_comprehension", function, source)
        args = self.apply("tuple", self.apply("iter", source), detail=(False,))
        generator = self.apply("call", function, args, detail=())
        if isinstance(node, ast.GeneratorExp):
            return generator
        return self.apply("collect" if isinstance(node, ast.ListComp) else "pairs", generator)
