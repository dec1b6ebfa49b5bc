"""Finds a function's source, and makes sure that it is the code that runs."""

import __future__

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import chain
from types import CodeType, FunctionType
from typing import Any, TypeAlias

from plyproof.proofs.claims import Declined

Definition: TypeAlias = ast.FunctionDef | ast.Lambda

_BEHAVIOUR = "code exceptiontable flags names varnames freevars cellvars"
_BEHAVIOUR += " argcount posonlyargcount kwonlyargcount"
_TYPE_SYNTAX = (ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.Load)
_TYPE_SYNTAX += (ast.BinOp, ast.BitOr, ast.UnaryOp, ast.USub)  # type: ignore[assignment]


def definition(code: CodeType) -> Definition:
    """The syntax tree that compiles to exactly `code`."""
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    definitions, whole = _compile(text)
    compiled = chain(whole, _as_a_cell(text, code) if whole else ())
    line = code.co_firstlineno
    found = [node for node in definitions if _identity(node) == (code.co_name, line)]
    twins = (c for c in compiled if (c.co_name, c.co_firstlineno) == (code.co_name, line))
    if fingerprint(code) not in map(fingerprint, twins):
        raise Declined(
            f"calls {code.co_name}, whose source is missing or is not the code that runs"
        )
    if len(found) != 1:
        raise Declined(f"calls {code.co_name}, which is async or shares its line with another")
    return found[0]


def digest(code: CodeType) -> str:
    """Of all that decides what the code does."""
    parts = [getattr(code, f"co_{name}") for name in _BEHAVIOUR.split()]
    return sha256(ascii([parts, *map(_spelling, code.co_consts)]).encode()).hexdigest()


def _spelling(constant: object) -> object:
    """It is the same in every process."""
    if isinstance(constant, frozenset):
        return sorted(map(ascii, constant))
    return ["code", digest(constant)] if isinstance(constant, CodeType) else constant


def _never_runs() -> None:
    raise None  # type: ignore[misc]  # noqa: B016


def stub(original: str, annotated_soundly: bool, **header: Any) -> CodeType:
    """Code that only raises. It stands for the code that has the digest `original`."""
    blank = _never_runs.__code__
    return blank.replace(co_consts=(*blank.co_consts, original, annotated_soundly), **header)


def _is_stub(code: CodeType) -> bool:
    return code.co_code == _never_runs.__code__.co_code and len(code.co_consts) > 2


def fingerprint(code: CodeType) -> str:
    return str(code.co_consts[-2]) if _is_stub(code) else digest(code)


def annotations_of(node: Definition) -> list[ast.expr]:
    found = [part.annotation for part in ast.walk(node.args) if isinstance(part, ast.arg)]
    return [annotation for annotation in [*found, getattr(node, "returns", None)] if annotation]


def is_annotated_soundly(function: FunctionType) -> bool:
    """Whether the annotations of each `def` inside it can be evaluated. They are, with the def."""
    code = function.__code__
    if _is_stub(code):
        return bool(code.co_consts[-1])
    if defers_annotations(code) or all(inner.co_name[0] == "<" for inner in _nested(code)):
        return True
    try:
        _, *inner = (n for n in ast.walk(definition(code)) if isinstance(n, ast.FunctionDef))
        for annotation in filter(is_plain_type, chain(*map(annotations_of, inner))):
            eval(ast.unparse(annotation), dict(function.__globals__))
    except Exception:
        return False
    return True


def is_plain_type(annotation: ast.expr) -> bool:
    return all(isinstance(part, _TYPE_SYNTAX) for part in ast.walk(annotation))


def defers_annotations(code: CodeType) -> bool:
    return sys.version_info >= (3, 14) or bool(code.co_flags & __future__.annotations.compiler_flag)


@lru_cache(maxsize=64)
def _compile(text: str) -> tuple[list[Definition], list[CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, module = ast.parse(text), compile(text, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return [], []
    _mangle(tree, "")
    return [node for node in ast.walk(tree) if isinstance(node, Definition)], list(_nested(module))


def _mangle(node: ast.AST, owner: str) -> None:
    """Spells each private attribute as the compiler does, within the class `owner`."""
    if isinstance(node, ast.Attribute) and owner and node.attr[:2] == "__" != node.attr[-2:]:
        node.attr = f"_{owner}{node.attr}"
    for child in ast.iter_child_nodes(node):
        is_inside = isinstance(node, ast.ClassDef) and isinstance(child, ast.stmt)
        _mangle(child, vars(node)["name"].lstrip("_") if is_inside else owner)


def _as_a_cell(text: str, like: CodeType) -> Iterator[CodeType]:
    """A notebook compiles each statement alone, and a call compiles differently without the
    import of its module in sight."""
    flags = like.co_flags & __future__.annotations.compiler_flag
    with warnings.catch_warnings(action="ignore"):
        statements = [ast.Module([statement], []) for statement in ast.parse(text).body]
        modules = [compile(each, "", "exec", flags, dont_inherit=True) for each in statements]
    for module in modules:
        yield from _nested(module)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _identity(node: Definition) -> tuple[str, int]:
    if isinstance(node, ast.Lambda):
        return "<lambda>", node.lineno
    return node.name, min([node.lineno, *(part.lineno for part in node.decorator_list)])
