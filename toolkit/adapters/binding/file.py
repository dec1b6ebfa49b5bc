"""A binding as a TOML file: options, `[roles]` and `[bind]`. See docs/adapters.md."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from plyproof.adapters import Adapter
from plyproof.adapters.binding.names import merge
from plyproof.adapters.binding.solver import BoundSolver
from plyproof.core.settings import Settings, settings_from
from plyproof.errors import UsageError
from plyproof.formats.files import naming, read_text

FORMAT = "plyproof-binding/1"


def read_binding(path: Path) -> Adapter:
    text = read_text(path)
    with naming(path):
        options = _options(text)
        roles, bind = _texts(options.pop("roles", {})), _texts(options.pop("bind", {}))
        if not roles:
            raise UsageError('a binding has a table [roles], with lines like moves = "actions"')
        merge({}, roles)
        settings_from(options)

    def wrap(target: Any, settings: Settings) -> BoundSolver:
        return BoundSolver(target, replace(settings, bind=bind | settings.bind), roles)

    return Adapter(wrap, options)


def _options(text: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"not valid TOML: {error}") from None
    if table.pop("format", FORMAT) != FORMAT:
        raise UsageError(f'the format must be "{FORMAT}"')
    if table.keys() & {"as", "adapter"}:
        raise UsageError("a binding is an adapter itself. To add to a preset, use --roles.")
    return {key.replace("-", "_"): value for key, value in table.items()}


def _texts(table: object) -> dict[str, str]:
    """Numbers, booleans and lists of names, as they would be typed after a flag."""
    if not isinstance(table, Mapping):
        raise UsageError("`roles` and `bind` are tables")
    return {
        key: ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in table.items()
    }
