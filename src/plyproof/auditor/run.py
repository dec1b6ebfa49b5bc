"""`plyproof.audit`."""

from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from plyproof.auditor.audits import Auditor
from plyproof.auditor.engines import Engine
from plyproof.auditor.engines.commands import GameCommand, MovesCommand
from plyproof.auditor.engines.cs50 import OnRealBoards
from plyproof.auditor.engines.python import PythonEngine
from plyproof.auditor.engines.saved import SavedStrategy, is_saved_strategy
from plyproof.auditor.game.referee import Referee
from plyproof.auditor.game.source import source_of
from plyproof.auditor.result import AuditResult
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress, silent
from plyproof.core.project import configured
from plyproof.core.settings import Settings
from plyproof.core.targets import Target, target_of
from plyproof.games.tictactoe import TicTacToe
from plyproof.harness.runners.defaults import resolve, settings_for
from plyproof.harness.runners.python import PythonRunner

MAX_DEPTH, MAX_SAMPLE = 10_000, 1_000_000
_PYTHON_ONLY = {"adapter", "bind", "roles"}


def audit(
    game: object,
    target: object = None,
    *,
    command: str | None = None,
    engine: str | None = None,
    uci: str | None = None,
    certificate: str | Path | None = None,
    depth: int | None = None,
    sample: int | None = None,
    progress: Progress = silent,
    **options: Any,
) -> AuditResult:
    """Judges an engine or a certificate on a real game; given neither, the game's own rules.

    `game` is a name, a file, `file.py:name` or a live game. `target` and `command` are as in
    `check`, and `target` may also be a saved strategy. `engine` is a program that is sent the
    moves played, and `uci` is a chess engine. The options are laid over those in pyproject.toml.
    See docs/audit.md. Bad input raises `UsageError`.
    """
    if sum(given is not None for given in (target, command, engine, uci, certificate)) > 1:
        raise UsageError("give one of TARGET, --command, --engine, --uci and --certificate")
    for flag, given, most in ("depth", depth, MAX_DEPTH), ("sample", sample, MAX_SAMPLE):
        if given is not None and not (isinstance(given, int) and 1 <= given <= most):
            raise UsageError(f"--{flag} is a whole number from 1 to {most:,}, not {given!r}")
    if target is None and options.keys() & _PYTHON_ONLY:
        raise UsageError("--as, --bind and --roles are for a Python TARGET")
    options = configured(target, command or engine, options)
    for name in ("save_in", *(() if target is not None else _PYTHON_ONLY)):
        options.pop(name, None)
    if options.get("returns") in ("wins", "wins,move"):
        raise UsageError("an audit judges values and moves; `check` judges a yes-or-no search")
    if options.get("against") or options.get("claim"):
        raise UsageError("an audit holds an engine to the game's values: use `check` or `claim`")
    source = source_of(game)
    if uci is not None or _is_chess(source.name):
        return _audit_chess(source.name, uci, depth, sample, resolve(options), progress)
    with ExitStack() as stack:
        settings = resolve(options)
        referee = Referee(source, settings)
        stack.callback(referee.stop)
        progress("loading")
        referee.load()
        player: Engine | None = None
        if command is not None:
            player = GameCommand(command, settings)
        elif engine is not None:
            player = MovesCommand(engine, settings)
        elif isinstance(target, str | Path) and is_saved_strategy(Path(target)):
            player = SavedStrategy(Path(target))
        elif target is not None:
            found, options = _on_own_rules(game, target_of(target), options)
            runner = PythonRunner(found)
            stack.callback(runner.stop)
            settings = settings_for(runner, options)
            player = PythonEngine(runner, source, settings)
        auditor = Auditor(source.name, referee, settings, progress)
        if player is None:
            return (
                auditor.certificate(Path(certificate))
                if certificate is not None
                else auditor.rules(sample)
            )
        stack.callback(player.stop)
        return auditor.engine(player, depth, sample)


def _on_own_rules(
    game: object, target: Target, options: dict[str, Any]
) -> tuple[Target, dict[str, Any]]:
    """An adapter would swap a CS50 module's rules, which on tic-tac-toe it can keep."""
    if options.get("adapter") == "cs50" and (game == "tictactoe" or type(game) is TicTacToe):
        return OnRealBoards(*target), {**options, "adapter": None, "returns": "move"}
    return target, options


def _is_chess(game: str) -> bool:
    return game.partition(":")[0] == "chess" or game.lower().endswith(".epd")


def _audit_chess(
    game: str,
    uci: str | None,
    depth: int | None,
    sample: int | None,
    settings: Settings,
    progress: Progress,
) -> AuditResult:
    if uci is None or not _is_chess(game):
        raise UsageError(
            "--uci goes with `chess`, `chess:FEN` or an .epd file, and these with --uci"
        )
    if not find_spec("chess"):
        raise UsageError("--uci needs the `chess` extra: pip install chess")
    from plyproof.auditor.chess.uci import audit_uci

    return audit_uci(game, uci, depth, sample, settings, progress)
