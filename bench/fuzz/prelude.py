"""What every generated program finds in its module. Many of the classes override one hook."""

import contextlib
import copy
import dataclasses
import functools
import itertools
import logging
import math
import operator
import random
import sys
import time
import types
import typing
from collections import Counter, OrderedDict, defaultdict, namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from io import StringIO
from math import inf

__all__ = ["Counter", "defaultdict", "functools", "inf", "math", "operator", "random", "sys"]
__all__ += ["OrderedDict", "contextlib", "copy", "dataclasses", "logging", "time", "typing"]
__all__ += ["itertools", "types"]

Pair = namedtuple("Pair", "left right", defaults=[7])
Level = IntEnum("Level", "LOW HIGH")
Colour = Enum("Colour", "RED BLUE")
WEIGHTS, STEPS, SENTINEL = {"a": 10, 1: 20}, [5, 6], object()


@dataclass
class Box:
    left: int = 9
    notes: dict = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sealed:
    left: int


@dataclass(order=True)
class Ranked:
    left: int
    right: int = field(default=3, compare=False)


@dataclass
class Finished:
    left: int
    items: list = field(default_factory=list)
    right: int = field(default_factory=int, init=False)

    def __post_init__(self):
        self.left += 1


class Node:
    def __init__(self, left, parent=None):
        self.left, self.right, self.parent, self.below = left, left, parent, []

    def grow(self, count):
        for number in range(count):
            self.below.append(Node(number, self))
        return self


class Wrapper:
    """It has many special methods, which misbehave for some numbers."""

    def __init__(self, left):
        self.left, self.__hidden = left, 1

    def __len__(self):
        return self.left

    def __contains__(self, item):
        return item == self.left or self.left

    def __getitem__(self, key):
        self.__hidden += 1
        return key + self.__hidden

    def __setitem__(self, key, item):
        self.left = item

    def __neg__(self):
        return Wrapper(-self.left)

    def __lt__(self, other):
        return self.left > other.left if self.left else NotImplemented

    def __enter__(self):
        self.left += 1
        return self.left

    def __exit__(self, kind, error, traceback):
        self.left *= 2


class Spoken:
    def __init__(self, left):
        self.left = left

    def __bool__(self):
        return self.left > 0 if self.left < 3 else 1

    def __str__(self):
        return f"{1 / self.left}" if self.left < 3 else None


class Fickle(Spoken):
    def __bool__(self):
        self.left -= 1
        return self.left > 0

    def __str__(self):
        self.left += 1
        return ""


@contextlib.contextmanager
def doubled(box, pauses):
    box.left += 1
    try:
        for _ in range(pauses):
            yield box.left
    finally:
        box.left *= 2


class Plain:
    right = 10

    def __init__(self, left):
        self.left = left

    def __call__(self, more):
        return self.left + more

    def bump(self, by=1):
        self.left += by
        return self.left

    @property
    def scaled(self):
        return self.left * 3

    @staticmethod
    def twice(number):
        return 2 * number

    @classmethod
    def zero(cls):
        return cls(0)


class Derived(Plain):
    right = 100


class Doubling(Plain):
    def __init__(self, left):
        super().__init__(left + 1)

    def bump(self, by=1):
        return 2 * super().bump(by)


class Shifting(Plain):
    def __init__(self, left):
        super().__init__(-left)

    def bump(self, by=1):
        return super().bump(by + 3)


class Diamond(Doubling, Shifting):
    pass


class Rootless:
    def __init__(self, left):
        super().__init__(left) if left else super().__init__()
        self.left = super().bump() if left == 1 else 4


class Remade(Pair):
    _make = classmethod(lambda cls, items: cls(0, 0))


class Borrower(namedtuple("Borrower", "right left", defaults=[7])):
    _replace = Pair._replace


LOG = logging.Logger("fuzz", logging.DEBUG)  # out of the reach of pytest, whose handler raises
LOG.addHandler(logging.StreamHandler(StringIO()))


class Raiser:
    def __call__(self, *args):
        raise ArithmeticError


def _raises(*args):
    raise ArithmeticError


HOOKS = "eq ne lt gt hash bool len iter contains getitem str repr format add radd neg call"
HOOKS += " getattribute setattr init new copy reduce_ex reduce getstate setstate getattr getnewargs"
HOOKS += " deepcopy enter exit le ge setitem"
_FORMS = {"def": _raises, "none": None, "object": Raiser(), "static": staticmethod(_raises)}
_FORMS |= {"class": classmethod(_raises), "property": property(_raises)}
HOOKED = {
    f"{base.__name__}_{hook}_{form}": type(base.__name__, (base,), {f"__{hook}__": code})
    for base in (Plain, Pair)
    for hook in HOOKS.split()
    for form, code in _FORMS.items()
}


def _hooked_member(base, hook, code):
    kind = base("Hooked", "ONE")
    setattr(kind, f"__{hook}__", code)
    return kind.ONE


MEMBERS = {
    f"{base.__name__}_{hook}_{form}": _hooked_member(base, hook, code)
    for base in (Enum, IntEnum)
    for hook in HOOKS.split()[:16]
    for form, code in _FORMS.items()
}
globals().update(HOOKED | MEMBERS)
