"""Puts stand-ins behind a solver's names: on the board, in its module and on its instance."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.text import printable
from plyproof.harness.adapters.binding.board import SPELLINGS, StandInBoard
from plyproof.harness.adapters.binding.grid import StandInGrid, board_behind, write_back
from plyproof.harness.adapters.binding.host import Host
from plyproof.harness.adapters.binding.rules import RULES, SCORES, Rule, winner
from plyproof.spec.game import MAX, MIN

FACTS = ("solver", "board", "depth", "max", "min", "move", "grid", "empty", "mate", "constant")
_NAME = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*(\(\))?")


def split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


def merge_roles(preset: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """The user's names join the preset's, and leave whatever role the preset gave them."""
    if unknown := given.keys() - {*RULES, *FACTS}:
        role = min(unknown)
        close = "".join(f" Did you mean `{r}`?" for r in get_close_matches(role, [*RULES], 1))
        raise UsageError(
            f"there is no role `{printable(role)}`.{close} There are: {', '.join([*RULES, *FACTS])}"
        )
    taken = {name for role in given.keys() & RULES for name in split(given[role])}
    roles = {**preset, **given}
    for role in preset.keys() & {*RULES, "constant", "solver"}:
        kept = [name for name in split(preset[role]) if name.partition("=")[0] not in taken]
        roles[role] = ", ".join([*split(given.get(role, "")), *kept])
    return roles


class BoundNames:
    """A binding, made ready for one solver."""

    def __init__(self, host: Host, roles: Mapping[str, str], base: type[StandInBoard]) -> None:
        self._host, self._roles = host, roles
        self.rules = dict(self._named_rules())
        self.board_type = self._board_type(base)
        self._paths = {name: name for name in self.rules if not name.startswith("board.")}

    def follow_calls(self, instance: object) -> None:
        """Lets a plain name also stand for what the solver reaches in other modules and objects."""
        for path in self._host.calls(instance):
            if (name := path.rpartition(".")[2]) in self.rules:
                self._paths.setdefault(path, name)

    def function(self, name: str, board: StandInBoard, own: Any = None) -> Callable[..., Any]:
        """The stand-in for a function. A call that names no board is about `board`."""
        rule = self.rules[name]
        scores = rule in SCORES.values()
        keeps_mates = own is not None and name in split(self._roles.get("mate", ""))

        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            given = (*arguments, *keywords.values()) if keywords else arguments
            about, others = _take_board(board, given)
            if own and len(others) == len(given) and any(map(_is_real_board, others)):
                board._search.suspect(f"calls `{name}` on a board of its own making")
                return own(*arguments, **keywords)
            if scores and not about._over:
                about._search.evaluations.add(name)
            line, result = about._line, rule(about, others)
            if about._line != line and type(about) not in map(type, given):  # made on a copy
                write_back(about, next((each for each in given if board_behind(each)), None))
            if keeps_mates and winner(about):
                doubt, mate = about._search.doubt, own(*arguments, **keywords)
                about._search.doubt = doubt  # the pieces have no say in the score of a mate
                return max(mate, result, key=abs)
            return result

        return stand_in

    def functions(self, board: StandInBoard) -> dict[str, Any]:
        """What a parameter gets that has a rule's name."""
        return {name: self.function(name, board) for name in self.rules if "." not in name}

    def changes(
        self, instance: object, board: StandInBoard, depth: int | None
    ) -> list[tuple[object, str, Any]]:
        """What to set in the user's code for one search."""
        changes: list[tuple[object, str, Any]] = [
            (owner, attribute, self.function(name, board, getattr(owner, attribute)))
            for path, name in self._paths.items()
            for owner, attribute in self._host.places(path, instance)
            if callable(getattr(owner, attribute))
        ]
        changes += [(*place, board) for place in self.variables("board", instance)]
        if depth is not None:
            changes += [(*place, depth) for place in self.variables("depth", instance)]
        return changes

    def variables(self, role: str, instance: object) -> list[tuple[object, str]]:
        names = split(self._roles.get(role, ""))
        return [place for name in names for place in self._host.places(name, instance)]

    def _named_rules(self) -> Iterator[tuple[str, Rule]]:
        named = [(n, RULES[r]) for r in self._roles if r in RULES for n in split(self._roles[r])]
        for constant in split(self._roles.get("constant", "")):
            name, equals, text = constant.partition("=")
            if not equals:
                raise UsageError(f"a constant is NAME=VALUE, not `{printable(constant)}`")
            named.append((name.strip(), _constant(self._host.value(text.strip()))))
        for name, rule in named:
            if not _NAME.fullmatch(name) or (name.startswith("board.") and name.count(".") > 1):
                raise UsageError(
                    f"`{printable(name)}` is not a name. Write `name` for a function or a method, "
                    "`board.name()` for the board's method, or `board.name` for its attribute."
                )
            yield name if name.startswith("board.") else name.removesuffix("()"), rule

    def _board_type(self, base: type[StandInBoard]) -> type[StandInBoard]:
        roles, value = self._roles, self._host.value
        if roles.get("move", "text") not in SPELLINGS:
            raise UsageError(f"the role `move` is one of {', '.join(SPELLINGS)}")
        members: dict[str, Any] = {
            "_spelling": cache(SPELLINGS[roles.get("move", "text")]),
            "_players": {MAX: value(roles.get("max", "1")), MIN: value(roles.get("min", "-1"))},
        }
        if "grid" in roles:
            if not re.fullmatch(r"[1-9]\d?(x[1-9]\d?)?", roles["grid"]):
                raise UsageError("the role `grid` is a number of cells, as in 9, or as in 3x3")
            base = base if issubclass(base, StandInGrid) else StandInGrid
            members["_size"] = tuple(map(int, roles["grid"].split("x")))
            members["_empty"] = value(roles.get("empty", "None"))
        for name in sorted(self.rules, key=lambda name: name.startswith("board.")):
            rule = self.rules[name]
            member = name.removeprefix("board.").removesuffix("()")
            is_attribute = name == f"board.{member}"
            members[member] = _attribute(member, rule) if is_attribute else _method(rule)
        return type(base.__name__, (base,), members)


class StandInRules:
    """The rules as an object, for a solver that takes one beside the state."""

    def __init__(self, names: BoundNames, start: StandInBoard) -> None:
        self._start = start
        vars(self).update(names.functions(start))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._start, name)

    def __deepcopy__(self, memo: object) -> "StandInRules":
        return self


def _take_board(board: StandInBoard, arguments: Sequence[Any]) -> tuple[StandInBoard, list[Any]]:
    others = []
    for argument in arguments:
        found = argument if isinstance(argument, StandInBoard) else board_behind(argument)
        if found is None:
            others.append(argument)
        else:
            board = found
    return board, others


def _is_real_board(thing: object) -> bool:
    return (isinstance(thing, list | tuple) and len(thing) > 2) or getattr(thing, "ndim", 0) > 0


def _constant(value: Any) -> Rule:
    return lambda board, arguments: value


def _method(rule: Rule) -> Callable[..., Any]:
    def method(board: StandInBoard, /, *arguments: Any, **keywords: Any) -> Any:
        return rule(*_take_board(board, [*arguments, *keywords.values()]))

    return method


def _attribute(name: str, rule: Rule) -> property:
    def assign(board: StandInBoard, value: Any) -> None:
        if value != rule(board, ()):
            board._search.suspect(f"sets `{name}` of the board")

    return property(lambda board: rule(board, ()), assign)
