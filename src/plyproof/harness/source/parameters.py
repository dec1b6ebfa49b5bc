"""What a native solver's own calls say that its parameters mean.

Each reading rests on how the source uses a parameter, and none on whether the solver then passes.
"""

import ast
import re
from inspect import Parameter
from itertools import pairwise

from plyproof.core.errors import UsageError
from plyproof.harness.source.flow import ValueFlow
from plyproof.harness.source.outline import Outline
from plyproof.harness.source.usage import Usage

_TURNS = ("side", "max_to_move", "min_to_move")
_WINDOWS = (("a", "b"), ("lo", "hi"), ("low", "high"), ("lower", "upper"), ("alfa", "beta"))


def meanings(outline: Outline, name: str, parameters: list[Parameter]) -> dict[str, str]:
    """A role, or a literal, for each of these parameters whose use leaves one reading."""
    names = outline.with_constructor(name)
    flow, around = (
        ValueFlow(outline, names),
        ValueFlow(outline, [*outline.functions.keys() - names]),
    )
    words, found, unread = outline.words(names), {}, {}
    for parameter in parameters:
        holder = next((n for n in names if parameter.name in outline.parameters(n)), name)
        variable = outline.functions[holder], parameter.name
        usage = Usage(flow, variable)
        given = {_role_of(value) for to, value in around.passed if to == variable} - {""}
        if meaning := _count(usage, parameter, words) or _other(usage, parameter, words, given):
            found[parameter.name] = meaning
        elif parameter.default is Parameter.empty:
            unread[parameter.name] = usage
    for low, high in pairwise(unread):
        if (low, high) in _WINDOWS or (unread[low].is_raised() and unread[high].is_compared()):
            return found | {low: "alpha", high: "beta"}
    return found


def counts_down(outline: Outline, name: str, parameter: str) -> bool:
    flow = ValueFlow(outline, outline.reach(name))
    return Usage(flow, (outline.functions[name], parameter)).counts_down()


def _count(usage: Usage, parameter: Parameter, words: set[str]) -> str:
    """The meaning of a count of the plies so far, or of those that are left."""
    default, required = parameter.default, parameter.default is Parameter.empty
    if usage.is_changed_by(ast.Add) and not usage.counts_down():
        return "0" if required else "default"
    is_limit = usage.counts_down() or usage.limits_a_counter()
    may_be = "evaluate" in words and (required or (type(default) is int and default > 0))
    return "depth" if is_limit and may_be else ""


def _other(usage: Usage, parameter: Parameter, words: set[str], given: set[str]) -> str:
    """`given` has the roles of what the file's other functions pass for it."""
    name, required = parameter.name, parameter.default is Parameter.empty
    if parameter.default is None:  # it works the value out by itself
        return ""
    turns = {_role_of(argument) for argument in usage.arguments} & {*_TURNS}
    if len(turns) == 1:
        return min(turns)
    # One that asks the game whose turn it is may well count its own turns from its default.
    if not required and "to_move" in words:
        return ""
    if len(given) == 1 and (required or given <= {*_TURNS}):
        return min(given)
    literals = {ast.unparse(argument) for argument in usage.arguments}
    takes_turns = {"True", "False"} <= literals and "to_move" not in words
    if usage.is_changed_by(ast.Not) or takes_turns:
        return _flag(usage, name)
    if usage.is_changed_by(ast.USub) or usage.is_side() or {"1", "-1"} <= literals:
        return "side"
    if usage.selects(by_equality=True) and usage.varies() and not usage.counts_down():
        raise UsageError(
            f"`{name}` says whose turn it is, in terms of its own. Give its value for Max, as in "
            f"--bind {name}=0 --starts max, or check a function that sets it."
        )
    return "table" if required and usage.is_table() else ""


def _flag(usage: Usage, name: str) -> str:
    """The name comes first: a `maximizing` that selects `min` is a fault, not a convention."""
    players = set(re.findall("max|min(?!e)", name.lower())) or usage.selects()
    if len(players) != 1:
        raise UsageError(
            f"`{name}` changes with each turn, but is it true on Max's turn or on Min's? Say "
            f"which: --bind {name}=max_to_move, or --bind {name}=min_to_move."
        )
    return f"{min(players)}_to_move"


def _role_of(argument: ast.expr) -> str:
    text = ast.unparse(argument)
    mover = r"[\w.]+\.to_move\((?:[\w.]+|[\w.]+\.play\([\w, ]+\))\)"
    infinity = r"(\w+\.)?inf|float\('inf'\)"
    patterns = {
        "side": mover,
        "max_to_move": rf"{mover} (== 1|== MAX|> 0)",
        "min_to_move": rf"{mover} (== -1|== MIN|< 0)",
        "table": r"\{\}|dict\(\)",
        "alpha": rf"-({infinity})|float\('-inf'\)",
        "beta": infinity,
    }
    return next((role for role, pattern in patterns.items() if re.fullmatch(pattern, text)), "")
