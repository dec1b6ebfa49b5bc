"""The intermediate form. Operators, attributes and displays are all calls, so it stays small."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Signature
from typing import Literal, NamedTuple, TypeAlias

Name: TypeAlias = str  # a local variable; temporaries start with %
Annotations: TypeAlias = Literal["deferred", "sound", "unsound"]  # those of nested functions


@dataclass(eq=False)
class Label:
    position: int = -1


class Constant(NamedTuple):
    target: Name
    value: object


class Copy(NamedTuple):
    target: Name
    source: Name


class Apply(NamedTuple):
    """An operation of the language itself, such as `add`, `getattr`, `truth` or `call`."""

    target: Name
    operation: str
    args: tuple[Name, ...]
    detail: object = None  # an attribute's name, a nested function's code, a call's keywords...


class Jump(NamedTuple):
    """The only instruction that may go backwards."""

    to: Label
    enters_loop: bool = False


class Branch(NamedTuple):
    """Goes on if `test`, a bool, is true."""

    test: Name
    otherwise: Label


class Advance(NamedTuple):
    """Resumes a generator."""

    target: Name
    generator: Name
    exhausted: Label


class Yield(NamedTuple):
    value: Name


class Return(NamedTuple):
    value: Name


class Fail(NamedTuple):
    """Python raises here, so the prover has to show that no run gets here."""

    risk: str


class Refuse(NamedTuple):
    """Stands for a statement outside the subset."""

    reason: str


Instruction: TypeAlias = (
    Constant | Copy | Apply | Jump | Branch | Advance | Yield | Return | Fail | Refuse
)


class Namespace(NamedTuple):
    """Where a function looks up the names that it does not bind."""

    globals: Mapping[str, object]
    builtins: Mapping[str, object]


@dataclass(eq=False)
class Code:
    name: str
    file: str
    line: int
    namespace: Namespace
    signature: Signature  # without defaults, which belong to the function
    free: tuple[Name, ...]  # the cells that it shares with enclosing functions
    is_generator: bool
    is_model: bool  # part of the prover's library
    annotations: Annotations
    instructions: list[Instruction] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    @cached_property
    def live(self) -> list[frozenset[Name]]:
        """Before each instruction, the variables whose values may yet be read."""
        live: list[frozenset[Name]] = [frozenset()] * (len(self.instructions) + 1)
        settled = None
        while live != settled:
            settled = live.copy()
            for position, instruction in reversed(list(enumerate(self.instructions))):
                live[position] = _live_before(instruction, live[position + 1], live)
        return live


def _live_before(
    instruction: Instruction, after: frozenset[Name], live: list[frozenset[Name]]
) -> frozenset[Name]:
    match instruction:
        case Constant(target, _):
            return after - {target}
        case Copy(target, source):
            return after - {target} | {source}
        case Apply(target, _, args, _):
            return after - {target} | set(args)
        case Jump(to):
            return live[to.position]
        case Branch(test, otherwise):
            return after | live[otherwise.position] | {test}
        case Advance(target, generator, exhausted):
            return after - {target} | live[exhausted.position] | {generator}
        case Yield(value):
            return after | {value}
        case Return(value):
            return frozenset({value})
    return frozenset()
