"""Which of a program's searches its own code can come to call."""

import ast
from collections import defaultdict
from contextlib import suppress

from plyproof.core.errors import UsageError
from plyproof.programs.finding.program import Function, Program, Search, parse

_BY_TEXT = ("getattr", "globals", "locals", "eval")  # with one of these, any string may be a name


def called_searches(program: Program) -> list[Search]:
    """By names alone, so in doubt a search counts as called."""
    mentions = defaultdict[str, set[str]](set)  # by function; "" for what needs no caller

    def visit(node: ast.AST, owner: str, may_override: bool) -> None:
        if isinstance(node, ast.FunctionDef):
            by_others = node.decorator_list or may_override or node.name.startswith("__")
            owner = owner if by_others else node.name
        if isinstance(node, ast.Name | ast.Attribute):
            mentions[owner].add(node.id if isinstance(node, ast.Name) else node.attr)
        elif isinstance(node, ast.Constant):
            for lookup in _BY_TEXT:
                mentions[lookup].add(str(node.value))
        if isinstance(node, ast.alias) and node.asname:
            mentions[node.asname].add(node.name)
        for child in ast.iter_child_nodes(node):
            is_search = isinstance(child, ast.FunctionDef) and child.name in searching
            visit(
                child, owner, isinstance(node, ast.ClassDef) and bool(node.bases) and not is_search
            )

    searching = {_name(f) for search in program.searches for f in (*search.cycle, *search.roots)}
    for file in program.modules:
        with suppress(UsageError, RecursionError):
            visit(parse(program.source(file), file), "", False)
    reached, pending = {""}, [""]
    for name in pending:
        pending += mentions[name] - reached
        reached |= mentions[name]
    return [s for s in program.searches if any(_name(f) in reached for f in s.cycle)]


def _name(function: Function) -> str:
    return function.name.rpartition(".")[2]
