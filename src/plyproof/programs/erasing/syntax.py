"""Questions about a piece of source that need no context."""

import ast
import pickle
from functools import cache
from typing import TypeVar

T = TypeVar("T")

COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp)
JUMPS = (ast.Return, ast.Break, ast.Continue)
_NAMED = (
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.ClassDef,
    ast.ExceptHandler,
    ast.MatchAs,
    ast.MatchStar,
)


class Refused(Exception):
    """Why there is no proof. The reason follows a file and a line, and accuses no one."""

    def __init__(
        self, where: ast.AST | int, reason: str, file: str = "", looks_wrong: bool = False
    ) -> None:
        self.line: int = where if isinstance(where, int) else getattr(where, "lineno", 0)
        self.reason, self.file, self.looks_wrong = reason, file, looks_wrong

    def __str__(self) -> str:
        return f"{self.file}:{self.line} {self.reason}"


def walk(*nodes: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, without the contexts of names. Erasing is mostly this, so it is quicker."""
    found = [*nodes]
    for node in found:
        for field in _fields(node._fields):
            if isinstance(value := getattr(node, field, None), ast.AST):
                found.append(value)
            elif type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST)]
    return found


@cache
def _fields(all_fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f for f in all_fields if f not in ("ctx", "id", "kind", "type_comment"))


def copy_of(tree: T) -> T:
    """Several times as quick as `deepcopy`."""
    return pickle.loads(pickle.dumps(tree))  # type: ignore[no-any-return]


def name_bound_by(node: ast.AST) -> str | None:
    """The variable that this very node binds or deletes."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.MatchMapping):
        return node.rest
    return node.name if isinstance(node, _NAMED) else None


def bindings(node: ast.AST) -> list[str]:
    """The variables that it binds or deletes, once for each place that does so."""
    return list(filter(None, map(name_bound_by, walk(node))))


def variables(node: ast.AST) -> set[str]:
    """All that it reads or binds, in nested functions too."""
    return {part.id for part in walk(node) if isinstance(part, ast.Name)} | {*bindings(node)}


def dotted(node: ast.AST) -> list[str]:
    """The parts of `a.b.c`, or nothing for any other expression."""
    if isinstance(node, ast.Attribute) and (start := dotted(node.value)):
        return [*start, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []


def called_name(node: ast.AST) -> str:
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def targets_of(statement: ast.AST) -> list[ast.expr]:
    if isinstance(statement, ast.Assign):
        return statement.targets
    return [statement.target] if isinstance(statement, ast.AugAssign | ast.AnnAssign) else []


def escapes(node: ast.AST) -> set[type[ast.AST]]:
    """The kinds of jump by which control can leave it."""
    if isinstance(node, JUMPS):
        return {type(node)}
    if isinstance(node, ast.FunctionDef | ast.expr):
        return set()
    if isinstance(node, ast.For | ast.While):
        inner = {jump for part in node.body for jump in escapes(part)} & {ast.Return}
        return inner.union(*map(escapes, node.orelse))
    return set[type[ast.AST]]().union(*map(escapes, ast.iter_child_nodes(node)))


def always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(s, ast.Return)
        or (isinstance(s, ast.If) and always_returns(s.body) and always_returns(s.orelse))
        for s in block
    )


def reachable(block: list[ast.stmt]) -> list[ast.stmt]:
    ends = (place for place, statement in enumerate(block) if always_returns([statement]))
    return block[: next(ends, len(block)) + 1]


def quoted(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0].removesuffix(":")
    return f"`{text}`" if len(text) <= 50 else f"`{text[:47]}...`"
