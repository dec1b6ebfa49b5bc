"""Small faults, made by changing one thing in a solver's source."""

import ast
from copy import deepcopy

_OPERATORS = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_TWINS = [("alpha", "beta"), ("min", "max"), ("low", "high"), ("best", "score")]
_NAMES = {a: b for pair in _TWINS for a, b in (pair, pair[::-1])}


def mutants(source):
    """Yields (description, source). Some mutants are still correct."""
    tree = ast.parse(source)
    for index, node in enumerate(_code_in(tree)):
        for replacement in replacements(node):
            mutant = deepcopy(tree)
            _Swap(_code_in(mutant)[index], replacement).visit(mutant)
            yield _described(node, replacement), ast.unparse(mutant)


def mutated(source, changes, random):
    """One (description, source), with so many changes, each picked by `random`."""
    tree, made = ast.parse(source), []
    for _ in range(changes):
        options = [(node, new) for node in _code_in(tree) for new in replacements(node)]
        node, replacement = random.choice(options)
        made.append(_described(node, replacement))
        _Swap(node, ast.copy_location(replacement, node)).visit(tree)
    return "; ".join(made), ast.unparse(tree)


def _described(node, replacement):
    before, after = (ast.unparse(n).splitlines()[0] for n in (node, replacement))
    return f"line {node.lineno}:{node.col_offset}: {before} -> {after}"


def _code_in(tree):
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inside = (node for f in functions for statement in f.body for node in ast.walk(statement))
    return [node for node in dict.fromkeys(inside) if isinstance(node, ast.expr | ast.stmt)]


def replacements(node):
    match node:
        case ast.Compare(left, ops, rest):
            for place, op in enumerate(ops):
                for other in _OPERATORS.get(type(op), ()):
                    yield ast.Compare(left, [*ops[:place], other(), *ops[place + 1 :]], rest)
        case ast.BinOp(_, ast.Mult(), right):
            yield right
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in _OPERATORS.get(type(op), ()))
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(other(), values) for other in _OPERATORS[type(op)])
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(int(number)) if not isinstance(number, bool):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.Name("inf", ast.Load()):
            yield from (ast.Constant(number) for number in (0, 1000))
        case ast.Name(name, ast.Load()) if name in _NAMES:
            yield ast.Name(_NAMES[name], ast.Load())
        case ast.Break() | ast.Assign() | ast.If(orelse=[]):
            yield ast.Pass()


class _Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return deepcopy(self.new) if node is self.old else self.generic_visit(node)
