"""Adapters show a `Game` to code that expects another shape, and turn its answer back."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from plyproof.core.settings import Settings
from plyproof.errors import UsageError

NAMES = ("easyai",)


class Adapter(NamedTuple):
    """`wrap` makes a native solver of the target; `defaults` are the options that suit it."""

    wrap: Callable[[Any, Settings], Callable[..., Any]]
    defaults: Mapping[str, Any]


def adapter_named(name: str) -> Adapter:
    if name not in NAMES:
        raise UsageError(f"there is no adapter `{name}`. There are: {', '.join(NAMES)}")
    adapter: Adapter = import_module(f"{__name__}.{name.replace('-', '_')}").ADAPTER
    return adapter
