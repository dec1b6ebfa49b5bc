"""Idioms that are modelled as a whole, since more is known of them than of their parts."""

import ast

from plyproof.proofs.source.scopes import bound_by


def left_out(node: ast.ListComp) -> ast.Name | None:
    """The `x` of `[m for m in ... if m != x]`."""
    match node.elt, node.generators:
        case ast.Name(item), [ast.comprehension(ast.Name(target), _, [test])]:
            match test:
                case ast.Compare(ast.Name(tested), [ast.NotEq()], [ast.Name(name) as other]):
                    return other if item == target == tested != name else None
    return None


def filled_dict(earlier: ast.stmt, loop: ast.For) -> str | None:
    """The `d` of `d = {}` and then `for m in ...:`, each lap of which ends in `d[m] = ...`."""
    match earlier, loop.target, loop.body[-1]:
        case (
            ast.Assign([ast.Name(made)], ast.Dict([]))
            | ast.AnnAssign(ast.Name(made), _, ast.Dict([])),
            ast.Name(item),
            ast.Assign([ast.Subscript(ast.Name(filled), ast.Name(key))]),
        ) if made == filled and item == key and not loop.orelse:
            parts = list(ast.walk(loop))
            mentions = sum(isinstance(part, ast.Name) and part.id == made for part in parts)
            bindings = sum(bool({item, made} & bound_by(part)) for part in parts)
            leaves = any(isinstance(part, ast.Break | ast.Continue) for part in parts)
            return made if mentions == bindings == 1 and not leaves else None
    return None
