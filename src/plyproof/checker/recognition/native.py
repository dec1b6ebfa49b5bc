"""Tells `solve(game, state)` from a search of a program's own board, by how `game` is used."""

import ast

from plyproof.checker.recognition.searches import outermost
from plyproof.harness.source.flow import ValueFlow, Variable
from plyproof.harness.source.outline import Outline, words_in

# The methods of a `Game`, each with the number of its arguments.
_PROTOCOL = {"is_terminal": 1, "to_move": 1, "moves": 1, "play": 2, "payoff": 1, "evaluate": 1}
_PROTOCOL |= {"probability": 2}


def is_native(outline: Outline, name: str) -> bool:
    """Whether it uses a parameter as a `Game`, or has a solver's signature and no other rules."""
    if _searches_a_game(outline, name):
        return True
    parameters, reach = outline.parameters(name), outline.reach(name)
    given = outline.functions[name].args
    if given.vararg and not parameters:
        return name == "solve"
    if len(parameters) < 2 and parameters != ["game"]:
        return False
    game = "game" if "game" in parameters else parameters[0]
    uses = _members(ValueFlow(outline, reach), (outline.functions[name], game))
    members = {member for member, _ in uses}
    own = {method.partition(".")[2] for method in outline.functions}
    if members & ({"[]", "actions", "legal_actions", "legal_moves"} | own) - _PROTOCOL.keys():
        return False
    by_name = name == "solve" or ("state" in parameters and not members)
    return (game == "game" and by_name) or (
        not members and not outline.recursive(name) and len(reach) == 1
    )


def native_solvers(outline: Outline) -> list[str]:
    """`solve`, or else each search of a `Game` that no other one calls."""
    if "solve" in outline.functions and _searches_a_game(outline, "solve"):
        return ["solve"]
    scoring = (
        name
        for name in outline.functions
        if not name.rpartition(".")[2].startswith("_")
        and outline.words(outline.reach(name)) & {"payoff", "evaluate"}
    )
    return outermost(outline, (name for name in scoring if _searches_a_game(outline, name)))


def _searches_a_game(outline: Outline, name: str) -> bool:
    names = outline.with_constructor(name)
    flow = ValueFlow(outline, names)
    for holder in (n for n in names[:2] if n == name or n.endswith(".__init__")):
        for parameter in outline.parameters(holder):
            uses = _members(flow, (outline.functions[holder], parameter))
            fitting = {member for member, count in uses if _PROTOCOL.get(member) == count}
            members = {member for member, _ in uses}
            if fitting & {"moves", "play"} and members <= {*fitting, "start"}:
                return not any(map(_names_a_player, flow.nodes))
    return False


def _names_a_player(node: ast.AST) -> bool:
    """As in `game.to_move(state) == "X"`: the methods are a `Game`'s, but their answers are not."""
    if not isinstance(node, ast.Compare) or "to_move" not in words_in(node.left):
        return False
    return any(isinstance(getattr(side, "value", None), str) for side in node.comparators)


def _members(flow: ValueFlow, parameter: Variable) -> set[tuple[str, int]]:
    """Each member that is read of a parameter, with its number of arguments. `[]` is an index."""
    found = set()
    for parent, node in flow.uses(flow.aliases(parameter)):
        if isinstance(parent, ast.Attribute):
            call = flow.parents[parent]
            arguments = call.args if isinstance(call, ast.Call) and call.func is parent else None
            count = _PROTOCOL.get(parent.attr, 0) if arguments is None else len(arguments)
            found.add((parent.attr, count))
        elif isinstance(parent, ast.Subscript) and parent.value is node:
            found.add(("[]", 1))
    return found
