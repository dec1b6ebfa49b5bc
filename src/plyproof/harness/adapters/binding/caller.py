"""Calls a solver, or makes its instance, with what each parameter means."""

import ast
import re
from collections.abc import Container, Mapping
from functools import partial
from inspect import Parameter
from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.sources import describe_error
from plyproof.core.text import printable
from plyproof.harness.adapters.binding.host import Host
from plyproof.harness.source.outline import outline_around
from plyproof.harness.source.parameters import counts_down
from plyproof.harness.source.signature import call_with, parameters_of, refuse_unknown, turn_values

_TURN = ("max_to_move", "player", "side", "True", "min_to_move")
_MEANINGS = {
    r"\w*board|\w*state|position|pos|node": ("state",),
    r"game": ("game",),
    r"alpha|alfa|a": ("alpha",),
    r"beta|b": ("beta",),
    r"\w*depth\w*|d|plies": ("depth", "0"),  # a limit, or a count of the plies so far
    r"ply|plyfromroot": ("0",),
    r"(is)?(max|white|ai|my)(imi[sz](e|er|ing))?(s?turn|player|tomove|node)?(id)?": _TURN,
    r"\w*(colou?r|white|black|player|turn|side|sign|multiplier|perspective)": _TURN,
    r"\w*(piece|mark|letter)": _TURN,
    r"tt|\w*table|cache|memo": ("table",),
}
_DESPITE_A_DEFAULT = {"state", "game", "alpha", "beta", "depth", "max_to_move"}
_ROLES = ("state", "game", "depth", "alpha", "beta", "table", *(r for r in _TURN if r != "True"))


class Caller:
    """`meanings` has, for each parameter, what it may be given, the likeliest first: a role, the
    name of one of the `rules`, a Python literal, or `default`."""

    def __init__(self, host: Host, bind: Mapping[str, str], rules: Container[str] = ()) -> None:
        self._host, self._rules = host, rules
        self._of_solver = parameters_of(host.function, skip=host.is_method)
        self._of_class = parameters_of(host.kind) if host.kind and host.instance is None else {}
        parameters = self._of_solver | self._of_class | self._of_solver
        refuse_unknown(bind, parameters)
        found = {name: _guess(parameter, rules) for name, parameter in parameters.items()}
        source = outline_around(host.function)
        for name in (name for name in self._of_solver if "depth" in found[name]):
            if source and counts_down(*source, name):  # from 0, it would never reach its limit
                found[name] = tuple(meaning for meaning in found[name] if meaning != "0")
        found |= {name: (text,) for name, text in bind.items()}
        if ("state",) not in found.values():
            # The board may be called `game`, or come first under any name.
            games = [name for name in found if found[name] == ("game",)]
            first = [name for name in list(found)[:1] if not found[name] or name == "b"]
            found |= dict.fromkeys([*games, *first][:1], ("state",))
        for name, meanings in found.items():
            if not meanings or not _is_meaning(meanings[0], rules):
                raise UsageError(
                    f"what should parameter `{name}` be given? Bind it to a Python literal, as in "
                    f"--bind {name}=0, or to one of {', '.join(_ROLES)}."
                )
        self.meanings = found

    def construct(self, chosen: Mapping[str, str], values: Mapping[str, Any]) -> object:
        """The solver's `self`, if it is a method."""
        if self._host.instance is not None or self._host.kind is None:
            return self._host.instance
        try:
            return call_with(
                self._host.kind, self._of_class, _given(self._of_class, chosen, values)
            )
        except UsageError:
            raise
        except Exception as error:
            raise UsageError(
                f"making a `{printable(self._host.kind.__name__)}` raised {describe_error(error)}. "
                "Give its arguments with --bind, or check a method of an instance."
            ) from None

    def sample(self, board: object, player: object, side: int) -> object:
        """An instance to look at, as it would be for that side's search of one ply on `board`."""
        values = dict.fromkeys(_ROLES, 1) | {"state": board, "game": board, "player": player}
        likeliest = {name: meanings[0] for name, meanings in self.meanings.items()}
        functions = {name: None for name in likeliest.values() if name in self._rules}
        return self.construct(likeliest, {**functions, **values, **turn_values(side), "table": {}})

    def call(self, instance: object, chosen: Mapping[str, str], values: Mapping[str, Any]) -> Any:
        function = partial(self._host.function, *[instance] * self._host.is_method)
        return call_with(function, self._of_solver, _given(self._of_solver, chosen, values))


def _guess(parameter: Parameter, rules: Container[str]) -> tuple[str, ...]:
    if parameter.name in rules:
        return (parameter.name,)
    name, default = parameter.name.lower().replace("_", ""), parameter.default
    found = next((m for pattern, m in _MEANINGS.items() if re.fullmatch(pattern, name)), ())
    if default is Parameter.empty:
        return found
    if not found or found[0] not in _DESPITE_A_DEFAULT or (found[0] == "depth" and default == 0):
        return ("default",)
    if len(found) == 1:
        return found
    return ("default", *found) if default is None and found is _TURN else (*found, "default")


def _is_meaning(text: str, rules: Container[str]) -> bool:
    if text not in (*_ROLES, "default") and text not in rules:
        try:
            ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError):
            return False
    return True


def _given(
    parameters: Mapping[str, Parameter], chosen: Mapping[str, str], values: Mapping[str, Any]
) -> dict[str, Any]:
    meanings = {name: chosen[name] for name in parameters if chosen[name] != "default"}
    return {n: values[m] if m in values else ast.literal_eval(m) for n, m in meanings.items()}
