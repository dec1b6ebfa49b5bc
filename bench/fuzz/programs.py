"""Fills the grammar's templates at random. Now and then a hole or a call is made wrong."""

import ast
import inspect
import re
from random import Random

from bench.fuzz import grammar
from plyproof.proofs.horn.operations import BUILTINS
from plyproof.proofs.library import functions, scores, sequences, tables

_HOLE = re.compile(r"\$([A-Ztf])")
_FULL_THEME = 12  # templates; one with fewer, such as trees, is also dearer
_WORD = re.compile(r"\w+")


def _parameter_names() -> dict[str, list[str]]:
    """By the name that a program calls it, what each model calls its own parameters."""
    models = [(name.split(".")[-1], m) for name, m in (functions.MODELS | BUILTINS).items()]
    for kind in (sequences.List, tables.Dict, scores.Scores, tables.Set):
        models += inspect.getmembers(kind, inspect.isfunction)
    names: dict[str, list[str]] = {}
    for name, model in models:
        parameters = inspect.signature(getattr(model, "run", model)).parameters
        names[name] = [p for p in parameters if p not in ("self", "path", "source_of_chance")]
    return names


_PARAMETERS = _parameter_names()


def program(seed: int) -> str:
    """A module that defines `run(game, state, a, b)`."""
    random = Random(seed)
    themes = list(grammar.STATEMENTS.values())
    [theme] = random.choices(themes, [min(len(each), _FULL_THEME) for each in themes])
    body = [_fill(random, random.choice(theme), 2) for _ in range(random.choice((1, 1, 2)))]
    if random.random() < 0.2:
        body[-1] = _miscalled(random, body[-1])
    used = [name for name in grammar.VARIABLES if name in _words(body)]
    seen = [random.choice(grammar.OBSERVERS[grammar.VARIABLES[v]]).format(v) for v in used[::-1]]
    body.append(_fill(random, f"return ({''.join(f'{part}, ' for part in seen)})", 0))
    for name in reversed(grammar.VARIABLES):
        if name in _words(body):
            body.insert(0, f"{name} = {_first_value(random, name)}")
    words = _words(body)
    body[:0] = [_fill(random, text, 0) for name, text in grammar.NESTED.items() if name in words]
    body[:0] = ["global calls"] * ("calls" in words)
    header = [text for name, text in grammar.DEFINITIONS.items() if name in words]
    lines = "\n".join(body).replace("\n", "\n    ")
    return "\n".join([*header, f"def run(game, state, a, b):\n    {lines}\n"])


def _words(lines: list[str]) -> set[str]:
    return set(_WORD.findall(" ".join(lines)))


def _first_value(random: Random, name: str) -> str:
    """It uses only the variables that are set before it."""
    names = list(grammar.VARIABLES)
    later = set(names[names.index(name) :])
    while later & _words([text := _part(random, grammar.VARIABLES[name], random.choice((0, 1)))]):
        pass
    return text


def _part(random: Random, kind: str, depth: int) -> str:
    if kind not in "SVtf" and random.random() < 0.02:
        kind = "A"
    stops = kind not in grammar.RULES or depth <= 0 or random.random() < 0.45
    choices = grammar.LEAVES if stops and kind in grammar.LEAVES else grammar.RULES
    return _fill(random, random.choice(choices[kind]), depth - 1)


def _fill(random: Random, template: str, depth: int) -> str:
    lines = []
    for line in template.replace("case 1 or", "case 1 |").split(";"):
        text = line.lstrip(">")
        margin = "    " * (len(line) - len(text))
        filled = _HOLE.sub(lambda hole: _part(random, hole[1], depth), text)
        lines.append(margin + filled.replace("\n", f"\n{margin}"))
    return "\n".join(lines)


def _miscalled(random: Random, statement: str) -> str:
    """Gives one call an argument more, or one less, or its last one by the model's name for it."""
    try:
        tree = ast.parse(statement)
    except SyntaxError:
        return statement
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args]
    if not calls:
        return statement
    call = random.choice(calls)
    names = _PARAMETERS.get(ast.unparse(call.func).split(".")[-1], ["n", "k"])
    last, change = call.args.pop(), random.random()
    if change < 0.7 and len(call.args) < len(names) and not isinstance(last, ast.Starred):
        call.keywords.append(ast.keyword(names[len(call.args)], last))
    elif change < 0.85:
        call.args += [last, ast.Constant(1)]
    return ast.unparse(tree)
