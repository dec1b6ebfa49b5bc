"""Finds a function's source, and makes sure that it is the code that runs."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import TypeAlias

from plyproof.proofs.claims import Declined

Definition: TypeAlias = ast.FunctionDef | ast.Lambda


def definition(code: CodeType) -> Definition:
    """The syntax tree that compiles to exactly `code`."""
    linecache.checkcache(code.co_filename)
    definitions, compiled = _compile("".join(linecache.getlines(code.co_filename)))
    found = [node for node in definitions if _identity(node) == (code.co_name, code.co_firstlineno)]
    if code not in compiled:
        raise Declined(
            f"calls {code.co_name}, whose source is missing or is not the code that runs"
        )
    if len(found) != 1:
        raise Declined(f"calls {code.co_name}, which is async or shares its line with another")
    return found[0]


@lru_cache(maxsize=64)
def _compile(text: str) -> tuple[list[Definition], list[CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, module = ast.parse(text), compile(text, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return [], []
    return [node for node in ast.walk(tree) if isinstance(node, Definition)], list(_nested(module))


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _identity(node: Definition) -> tuple[str, int]:
    if isinstance(node, ast.Lambda):
        return "<lambda>", node.lineno
    return node.name, min([node.lineno, *(part.lineno for part in node.decorator_list)])
