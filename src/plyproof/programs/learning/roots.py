"""More turns for a program that makes few: its own first call, moved to later positions."""

from collections.abc import Iterator
from contextlib import suppress

from plyproof.programs.learning.boards import Board
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.watcher import Call


def turns_along(tree: Tree, game: list[Node], board: Board | None) -> Iterator[Node]:
    """Where the same side is to move. A root that nothing calls is tried for both sides."""
    if not game:
        return
    top = game[0]
    step = 1 if top.turn.built and top.is_root else 2
    for node in [node for node in game[step::step] if len(node.children or ()) > 1][-8:]:
        with suppress(*STOPS):
            if moved := turn_at(tree, top, node, board):
                yield moved


def turn_at(tree: Tree, top: Node, node: Node, board: Board | None) -> Node | None:
    return moved_to(tree, top, node, board) if top.is_root else _as_top(tree, top, node)


def _as_top(tree: Tree, top: Node, node: Node) -> Node | None:
    if node.call.hook is not top.call.hook or not kind_of(tree, node) == kind_of(tree, top) != None:  # noqa: E711
        return None
    call = tree.within(node.call, top.turn.first_window)
    if tree.depth and tree.depth.name in call.arguments:
        call = call.given({tree.depth.name: top.call.arguments[tree.depth.name]})
    return Node(call, top.turn, moved=tree.depth is not None)


def moved_to(tree: Tree, top: Node, node: Node, board: Board | None) -> Node | None:
    """Only if the root then makes the very moves that the search makes there."""
    top.call.snapshot.restore()
    node.call.snapshot.restore()
    arguments = dict(top.call.arguments)
    for name, value in top.call.arguments.items():
        if not isinstance(value, int | float | None) and not (
            isinstance(value, str) and len(value) < 6
        ):
            like = {n: v for n, v in node.call.arguments.items() if type(v) is type(value)}
            arguments[name] = like.get(name, next(iter(like.values()), value))
        elif _varies(node, name):
            arguments[name] = node.call.arguments[name]
    hook, scope = top.call.hook, top.call.scope
    call = Call(hook, arguments, scope.snapshot(hook.function, arguments), scope, top.call.site)
    root = Node(call, top.turn, moved=True)

    def moves(parent: Node) -> set[object]:
        return {
            board.cells(c.call) if board else tree.position(c.call) for c in tree.expand(parent)
        }

    return root if moves(root) == moves(node) else None


def _varies(node: Node, name: str) -> bool:
    """Whether a number tells moves apart, as the size of a heap does."""
    return (
        name in node.call.arguments
        and len({c.call.arguments.get(name) for c in node.children or ()}) > 1
        and name not in ("alpha", "beta")
    )
