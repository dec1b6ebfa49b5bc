"""Writes calls of a search that nothing runs, from the program's own parts."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from plyproof.programs.driving.outline import ProgramOutline
from plyproof.programs.finding.calls import Definition, last_name

_ALPHA = re.compile(r"al(ph|f)a.*|a|lo|lower", re.I)
_BETA = re.compile(r"beta.*|b|hi|upper", re.I)
_DEPTH = re.compile(r".*(depth|pl(y|ies)$|level|profund|difficult|lookahead|iterations).*|d", re.I)
_FLAG = re.compile(r"_?is_?\w+|.*(max|mini).*|\w+_?turn|\w+_to_move", re.I)
_SIDE = re.compile(
    r".*(player|turn|side|colou?r|mark|piece|letter|symbol|sign|opp|jugador|joueur|agent|token).*"
    r"|me|ai|who|human|computer",
    re.I,
)
_TABLE = re.compile(r".*(memo|cache|table|seen|visited|values).*|tt", re.I)
_COUNT = re.compile(r"n|.*(num|size|count|stones|sticks|coins|total|rows|col|width|height).*", re.I)
_START = re.compile(r"new|init|creat|start|empty|setup|blank|fresh|reset|make_?(board|game)", re.I)
_BOARD = re.compile(r"board|state|grid|game|pos|pile|heap|table|cells|field|node|plateau", re.I)
_SHAPES = ["[[{0}] * 3 for _ in range(3)]", "[{0}] * 9", "[[{0}] * 7 for _ in range(6)]"]
_SHAPES += ["dict.fromkeys(range(1, 10), {0})", "[{0}] * 10", "{0} * 9"]
_PER_FUNCTION = 400
_OWNER = "owner"


class Built(NamedTuple):
    """An expression. It is guessed if it holds a side, or a board, that the program never gave."""

    text: str
    guessed: bool = False


class Builder:
    def __init__(self, outline: ProgramOutline) -> None:
        self._outline, self._definitions, self._cycle = outline, outline.definitions, outline.cycle
        trees, home = outline.trees, outline.search.cycle[0].file
        ordered = [trees[file] for file in sorted(trees, key=lambda file: file != home)]
        self._nodes = [node for tree in ordered for node in ast.walk(tree)]
        self._sites = [node for node in self._nodes if isinstance(node, ast.Call)]
        self._assignments = [node for node in self._nodes if isinstance(node, ast.Assign)]
        self._tests = [node for node in self._nodes if isinstance(node, ast.Compare)]
        self._positions, self._instances = cache(self._find_positions), cache(self._find_instances)
        self._classes = [node for node in self._nodes if isinstance(node, ast.ClassDef)]
        self._globals = {
            target.id: node.value
            for tree in ordered[::-1]
            for top in tree.body
            for node in (top.body if isinstance(top, ast.If) else [top])
            if isinstance(node, ast.Assign)
            for target in ast.walk(node.targets[0])
            if isinstance(target, ast.Name)
        }

    def callers(self) -> list[Definition]:
        """What to call, best first: the fewer the arguments, the less there is to get wrong."""
        callers = [d for d in self._outline.callers if not d.outer]
        called = {r.callee for d in callers for r in d.references}
        mains = [d for d in callers if d not in called and not d.returns and not _required(d)]
        others = sorted((d for d in callers[:5] if d not in mains), key=lambda d: len(_required(d)))
        return mains[:3] + others + [d for d in self._cycle if not d.outer]

    def template(self, function: Definition) -> str:
        name = function.node.name
        if function.owner:
            inits = [d for d in self._methods(function.owner.name) if _is_init(d)]
            name = (
                f"{function.owner.name}({', '.join(_required(inits[0]) if inits else ())}).{name}"
            )
        return f"{name}({', '.join(_required(function))})"

    def calls(self, function: Definition) -> Iterator[Built]:
        """Calls of a function, likeliest first."""
        name = function.node.name
        if not function.owner:
            return self._calls_of([Built(name)], function, 2)
        if name == "__init__":
            return self._calls_of([Built(function.owner.name)], function, 2)
        if name.startswith("__") and not name.endswith("__"):
            name = f"_{function.owner.name}{name}"
        heirs = [c for c in self._classes if function.owner.name in map(last_name, c.bases)]
        owners = [built for cls in (function.owner, *heirs) for built in self._instances(cls, 2)]
        if "staticmethod" in map(last_name, function.node.decorator_list):
            owners = [Built(function.owner.name)]
        elif any(self._field_for(function, parameter) for parameter in _parameters(function)):
            owners = [Built(f"({_OWNER} := {o.text})", o.guessed) for o in owners]
        return self._calls_of([Built(f"{o.text}.{name}", o.guessed) for o in owners], function, 2)

    def _field_for(self, function: Definition, parameter: str) -> list[Built]:
        """The method's own board. Its rules may read that one, whichever it is given."""
        if not function.owner or _is_init(function) or not _BOARD.search(parameter):
            return []
        own = (n for n in ast.walk(function.owner) if isinstance(n, ast.Attribute))
        fields = {n.attr for n in own if isinstance(n.ctx, ast.Store) and _BOARD.search(n.attr)}
        ranked = sorted(fields, key=lambda field: (field != parameter, len(field), field))
        return [Built(f"{_OWNER}.{field}") for field in ranked[:2]]

    def _calls_of(self, heads: list[Built], function: Definition, nesting: int) -> Iterator[Built]:
        name = function.owner.name if function.owner and _is_init(function) else function.node.name
        inside = {node for d in self._cycle if function in self._cycle for node in d.parents}
        sites = [call for call in self._sites if last_name(call) == name]
        outside = [_arguments(site, function) for site in sites if site not in inside]
        for given in [*outside[:3], {}]:
            wanted = [p for p in _parameters(function) if p in given or p in _required(function)]
            pools = [self._values(function, p, given.get(p), sites, nesting) for p in wanted]
            positions = _parameters(function)
            for head, *values in islice(_nearest_first([heads, *pools]), _PER_FUNCTION):
                words = [
                    value.text if positions[i] == p else f"{p}={value.text}"
                    for i, (p, value) in enumerate(zip(wanted, values, strict=True))
                ]
                guessed = any(part.guessed for part in (head, *values))
                yield Built(f"{head.text}({', '.join(words)})", guessed)

    def _find_instances(self, cls: ast.ClassDef, nesting: int) -> list[Built]:
        made = [
            Built(name) for name, value in self._globals.items() if last_name(value) == cls.name
        ]
        family = [cls.name, *map(last_name, cls.bases)]
        inits = [d for n in family for d in self._methods(n) if _is_init(d)]
        if inits and _required(inits[0]):
            new = self._calls_of([Built(cls.name)], inits[0], nesting - 1) if nesting else ()
            made += dict.fromkeys(islice(new, 12))
        else:
            made.insert(0, Built(f"{cls.name}()"))
        factories = [d for d in self._methods(cls.name) if d.node.decorator_list and _starts(d)]
        setups = [
            Built(f"[(new := {first.text}).{d.node.name}(), new][1]", first.guessed)
            for first in made[:1]
            for d in self._methods(cls.name)
            if _START.search(d.node.name) and not (d.returns or _is_init(d) or _required(d))
        ]
        made[1:1] = setups[:2]
        return [Built(f"{cls.name}.{d.node.name}()") for d in factories] + made

    def _methods(self, cls: str) -> list[Definition]:
        return [d for d in self._definitions if d.owner and d.owner.name == cls]

    def _values(
        self,
        function: Definition,
        name: str,
        given: ast.expr | None,
        sites: list[ast.Call],
        nesting: int,
    ) -> list[Built]:
        """What a parameter might be: what a call in the program gives it, or what its name says."""
        if given and self._is_constant(given):
            return [Built(ast.unparse(given))]
        if f"{name}(" in self._text and any(d.function.name == name for d in self._definitions):
            return [Built(name)]
        if _ALPHA.fullmatch(name) and any(map(_BETA.fullmatch, function.parameters)):
            return [Built("float('-inf')")]
        if _BETA.fullmatch(name) and any(map(_ALPHA.fullmatch, function.parameters)):
            return [Built("float('inf')")]
        if _DEPTH.fullmatch(name):
            rises = re.search(rf"\b{name} \+ 1", ast.unparse(function.node))
            own = [n for n in self._globals if _DEPTH.fullmatch(n)]
            return [Built(text) for text in (["0"] if rises else [*own[:1], "4"])]
        if _TABLE.fullmatch(name) and not re.search(rf"\b{name}\[\w+\]\[", self._text):
            return [Built("{}"), *self._positions(function, name, nesting)]
        if _FLAG.fullmatch(name) or _SIDE.fullmatch(name):
            passed = [_arguments(site, function).get(name) for site in sites]
            return [Built(text, True) for text in self._sides(function, name, passed)]
        numbers = [Built(text) for text in ("7", "3", "[3, 4, 5]")]
        if _COUNT.fullmatch(name):
            return numbers
        # A global board comes first, since the rules may read it, whichever they are given.
        shared = [n for n in (last_name(given) if given else "", name) if n in self._globals]
        near = [*map(Built, shared), *self._field_for(function, name)]
        return [*near, *self._positions(function, name, nesting), *numbers, Built("None")]

    def _is_constant(self, node: ast.expr) -> bool:
        known = {*self._globals, *(c.name for c in self._classes), "math", "float", "np", "sys"}
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        fixed = all(name[0].isupper() or name not in self._globals for name in names)
        return names <= known | {"inf", "chess", "_", "range"} and fixed

    @cached_property
    def _text(self) -> str:
        return "\n".join(ast.unparse(d.node) for d in self._cycle)

    def _compared(self, nodes: Iterable[ast.AST], name: str | None) -> list[ast.expr]:
        """The constants that are tested for equality with a name, or else with a cell."""
        found = []
        for node in nodes:
            if isinstance(node, ast.Compare) and isinstance(
                node.ops[0], ast.Eq | ast.NotEq | ast.Is
            ):
                left = node.left
                if last_name(left) == name if name else isinstance(left, ast.Subscript | ast.Name):
                    found.append(node.comparators[0])
        return [node for node in found if self._is_constant(node)]

    def _sides(self, function: Definition, name: str, passed: list[ast.expr | None]) -> list[str]:
        own = [*self._compared([*function.parents], name), *self._compared(self._tests, name)]
        own += [node for node in passed if node and self._is_constant(node)]
        texts = [ast.unparse(node) for node in own]
        if not texts and _FLAG.fullmatch(name):
            return ["True", "False"]
        marks = [n for n in self._globals if _SIDE.fullmatch(n) or n in ("X", "O", "BLACK")]
        marks += [mark for mark in ("'X'", "'O'") if mark in self._text]
        return list(dict.fromkeys([*texts, *marks, "1", "True", "'X'", "2", "'O'"]))[:5]

    def _find_positions(self, function: Definition, name: str, nesting: int) -> list[Built]:
        used = {
            node.attr
            for d in (function, *self._cycle)
            for node in d.parents
            if isinstance(node, ast.Attribute) and last_name(node.value) == name
        }

        def fit(cls: ast.ClassDef) -> int:
            return 2 * len(used & _members(cls)) + (name.lower() in cls.name.lower())

        classes = [c for c in self._classes if c is not function.owner or not _is_init(function)]
        classes = sorted((c for c in classes if fit(c) or _BOARD.search(c.name)), key=fit)[::-1]
        objects = [built for cls in classes[:2] for built in self._instances(cls, nesting)[:6]]
        plain = [
            built
            for d in self._definitions
            if not d.owner and not d.outer and d is not function and _starts(d) and nesting
            for built in islice(self._calls_of([Built(d.node.name)], d, 0), 3)
        ]
        plain += [Built(n) for n in self._globals if n == name or _BOARD.search(n)][:4]
        fields = [n for n in self._assignments if _BOARD.search(last_name(n.targets[0]))]
        names = [n.targets[0].attr for n in fields if isinstance(n.targets[0], ast.Attribute)]
        plain += [Built(f"{o.text}.{n}", o.guessed) for o in objects[:2] for n in names[:2]]
        plain += [Built(ast.unparse(n.value)) for n in fields if self._is_board(n.value)][:3]
        if used & {"legal_moves", "push"}:
            plain.insert(0, Built("chess.Board()"))
        found = objects + plain if used - {"copy", "count", "append"} else plain + objects
        return list(dict.fromkeys(found or self._empty_boards()))

    def _is_board(self, node: ast.expr) -> bool:
        return (
            self._is_constant(node)
            and not isinstance(node, ast.Constant)
            and bool(getattr(node, "elts", True))
        )

    def _empty_boards(self) -> list[Built]:
        cells = [ast.unparse(node) for node in self._compared(self._tests, None)]
        blanks = [c for c in ("EMPTY", "' '", "''", "'_'", "'-'", "'.'", "None", "0") if c in cells]
        return [Built(shape.format(blank), True) for shape in _SHAPES for blank in blanks]


@cache
def _members(cls: ast.ClassDef) -> set[str]:
    """Its methods, and the attributes that they set."""
    stored = (n for n in ast.walk(cls) if isinstance(getattr(n, "ctx", None), ast.Store))
    return {*map(last_name, stored), *(getattr(node, "name", "") for node in cls.body)}


def _is_init(function: Definition) -> bool:
    return function.node.name == "__init__"


def _starts(function: Definition) -> bool:
    return function.returns and bool(_START.search(function.node.name))


def _parameters(function: Definition) -> list[str]:
    static = "staticmethod" in map(last_name, function.node.decorator_list)
    return function.parameters[1:] if function.owner and not static else function.parameters


def _required(function: Definition) -> list[str]:
    given = function.node.args
    optional = [arg.arg for arg in given.args[len(given.args) - len(given.defaults) :]]
    optional += [a.arg for a, d in zip(given.kwonlyargs, given.kw_defaults, strict=True) if d]
    return [name for name in _parameters(function) if name not in optional]


def _arguments(call: ast.Call, function: Definition) -> dict[str, ast.expr]:
    named = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    return dict(zip(_parameters(function), call.args, strict=False)) | named


def _nearest_first(pools: list[list[Built]]) -> Iterator[tuple[Built, ...]]:
    """Every combination, those of the pools' first members before the others."""
    ranks = [(0,) * len(pools)] if all(pools) else []
    seen = set(ranks)
    for rank in ranks:
        yield tuple(pool[index] for pool, index in zip(pools, rank, strict=True))
        for i, pool in enumerate(pools):
            later = (*rank[:i], rank[i] + 1, *rank[i + 1 :])
            if later[i] < len(pool) and later not in seen:
                seen.add(later)
                ranks.append(later)
