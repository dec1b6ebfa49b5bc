"""A binding as a TOML file: options, `[roles]` and `[bind]`. See docs/adapters.md."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from plyproof.core.errors import UsageError
from plyproof.core.files import naming, read_toml
from plyproof.core.settings import Settings, as_keyword, settings_from
from plyproof.harness.adapters import Adapter
from plyproof.harness.adapters.binding.names import merge_roles
from plyproof.harness.adapters.binding.solver import BoundSolver

FORMAT = "plyproof-binding/1"


def read_binding(path: Path) -> Adapter:
    table = read_toml(path)
    with naming(path):
        options = _options(table)
        settings_from(options)
        roles, bind = options.pop("roles", {}), options.pop("bind", {})
        if not roles:
            raise UsageError('a binding has a table [roles], with lines like moves = "actions"')
        merge_roles({}, roles)

    def wrap(target: Any, settings: Settings) -> BoundSolver:
        return BoundSolver(target, replace(settings, bind=bind | settings.bind), roles)

    return Adapter(wrap, options)


def _options(table: dict[str, Any]) -> dict[str, Any]:
    if table.pop("format", FORMAT) != FORMAT:
        raise UsageError(f'the format must be "{FORMAT}"')
    if table.keys() & {"as", "adapter"}:
        raise UsageError("a binding is an adapter itself. To add to a preset, use --roles.")
    options = {key.replace("-", "_"): value for key, value in table.items()}
    return {name: as_keyword(name, value) for name, value in options.items()}
