"""Reads what a solver takes: from the names of its parameters, and from its own calls."""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import reduce, wraps
from inspect import Parameter, Signature
from typing import Any, NamedTuple

from plyproof.core.errors import UsageError
from plyproof.core.signatures import unevaluated_signature
from plyproof.harness.source.outline import outline_around
from plyproof.harness.source.parameters import meanings
from plyproof.spec.game import MAX, MIN

_NAMED = ("game", "state", "depth", "alpha", "beta", "oracle")
ROLES = (*_NAMED, "side", "max_to_move", "min_to_move", "table")
_ROLE_OF_NAME = {
    **{name: name for name in _NAMED},
    **dict.fromkeys(("max_depth", "depth_limit", "depth_left"), "depth"),
}


class SolverSignature(NamedTuple):
    """What each parameter is given. The others keep their defaults."""

    roles: dict[str, str]
    constants: dict[str, Any]
    parameters: Mapping[str, Parameter]
    recognised: dict[str, str]  # what was read from the source, as --bind would say it

    def call(self, function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
        given = self.constants | {name: values[role] for name, role in self.roles.items()}
        return call_with(function, self.parameters, given)


def turn_values(side: int) -> dict[str, Any]:
    """What each role that tells of the turn is given."""
    return {"side": side, "max_to_move": side == MAX, "min_to_move": side == MIN}


def call_with(
    function: Callable[..., Any], parameters: Mapping[str, Parameter], given: Mapping[str, Any]
) -> Any:
    """By position where it can be, since a decorator may hide the names."""
    positional, keywords = [], dict(given)
    for name, parameter in parameters.items():
        if not keywords or parameter.kind is Parameter.KEYWORD_ONLY:
            break
        positional.append(keywords.pop(name, parameter.default))
    return function(*positional, **keywords)


def read_signature(function: Callable[..., Any], bind: Mapping[str, str]) -> SolverSignature:
    """`bind` maps a parameter to a role, a Python literal, or `default`."""
    if inspect.isclass(function) or not callable(function):
        kind = "a class" if inspect.isclass(function) else f"of type {type(function).__name__}"
        raise UsageError(
            f"the target is {kind}, not a function. Name a method, write a `solve(game, state)` "
            "that calls it, or give its shape with --as."
        )
    parameters = parameters_of(function)
    refuse_unknown(bind, parameters)
    roles = _roles_by_name(parameters, bind)
    # What is called `depth` may yet count the plies so far.
    unsure = [p for n, p in parameters.items() if n not in bind and roles.get(n) in (None, "depth")]
    source = outline_around(function) if unsure else None
    recognised: dict[str, str] = {}
    for name, text in (meanings(*source, unsure) if source else {}).items():
        if text not in roles.values() and (name not in roles or text in ("0", "default")):
            roles.pop(name, None)
            roles |= {name: text} if text in ROLES else {}
            recognised |= {name: text} if text != "default" else {}
    texts = {**recognised, **bind}
    constants = {
        n: literal(n, text) for n, text in texts.items() if text not in (*ROLES, "default")
    }
    required = [name for name, p in parameters.items() if p.default is Parameter.empty]
    _refuse_gaps(list(parameters), [n for n in required if n not in roles | constants], roles)
    return SolverSignature(roles, constants, parameters, recognised)


def _roles_by_name(parameters: Mapping[str, Parameter], bind: Mapping[str, str]) -> dict[str, str]:
    roles = {name: role for name, role in bind.items() if role in ROLES}
    for name, parameter in parameters.items():
        role = _ROLE_OF_NAME.get(name)
        counts_up = role == "depth" and parameter.default == 0  # a ply counter, not a limit
        if role and name not in bind and role not in roles.values() and not counts_up:
            roles[name] = role
    first = [n for n, p in list(parameters.items())[:2] if p.default is Parameter.empty]
    for role in ("game", "state"):  # under any names, the first two
        free = [name for name in first if name not in {*roles, *bind}]
        if free and role not in roles.values():
            roles[free[0]] = role
    return roles


def class_of(function: object, heir: type | None = None) -> type | None:
    """The class that a plain method must be given an instance of: its own, or else that `heir`."""
    if not callable(function) or inspect.ismethod(function):
        return None
    plain = inspect.unwrap(function)
    *path, name = getattr(plain, "__qualname__", "").split(".")
    holder = getattr(plain, "__globals__", {}).get(path[0]) if path else None
    holder = heir or reduce(lambda outer, inner: getattr(outer, inner, None), path[1:], holder)
    is_static = isinstance(inspect.getattr_static(holder, name, None), staticmethod | classmethod)
    return holder if inspect.isclass(holder) and not is_static else None


def as_function(method: Callable[..., Any], kind: type) -> Callable[..., Any]:
    """Makes an instance for each call. It takes the constructor's parameters, and the method's."""
    of_class, of_method = parameters_of(kind), parameters_of(method, skip=1)

    @wraps(method)
    def solve(**given: Any) -> Any:
        instance = kind(**{name: given[name] for name in given if name in of_class})
        return method(instance, **{name: given[name] for name in given if name in of_method})

    both = sorted((of_class | of_method).values(), key=lambda p: p.default is not p.empty)
    vars(solve)["__signature__"] = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in both])
    return solve


def parameters_of(function: Callable[..., Any], skip: int = 0) -> dict[str, Parameter]:
    try:
        parameters = list(unevaluated_signature(function).parameters.values())[skip:]
    except (TypeError, ValueError) as error:
        raise UsageError(f"the solver's signature cannot be read: {error}") from None
    return {p.name: p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


def signature_of(names: Iterable[str]) -> Signature:
    return Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names])


def refuse_unknown(bind: Mapping[str, str], parameters: Mapping[str, Parameter]) -> None:
    if unknown := bind.keys() - parameters.keys():
        raise UsageError(
            f"--bind names `{min(unknown)}`, but the parameters are ({', '.join(parameters)})"
        )


def literal(name: str, text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        raise UsageError(
            f"--bind {name}={text}: give a Python literal, `default`, or one of {', '.join(ROLES)}"
        ) from None


def _refuse_gaps(names: list[str], unbound: list[str], roles: Mapping[str, str]) -> None:
    given = set(roles.values())
    if "game" not in given or ("state" not in given and names != ["game"]):
        raise UsageError(
            f"cannot read the signature ({', '.join(names)}): a solver names its parameters, as in "
            "solve(game, state[, depth][, alpha, beta]). If its rules are wired in, use --as."
        )
    if unbound:
        name = unbound[0]
        raise UsageError(
            f"what should parameter `{name}` be given? Bind it to a value, as in --bind {name}=0, "
            f"or to a role, as in --bind {name}=max_to_move (true on Max's turn). "
            f"The roles are {', '.join(ROLES)}."
        )
    if ("alpha" in given) != ("beta" in given):
        raise UsageError("a window has both `alpha` and `beta`: name the other with --bind")
    if {"oracle", "depth"} <= given:
        raise UsageError("an oracle knows the whole game, so it cannot advise a limited `depth`")
