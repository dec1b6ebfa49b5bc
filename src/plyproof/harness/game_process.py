"""Does work on a game, in a process of its own if the game is a user's code."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import get_ident
from time import monotonic, process_time
from traceback import walk_stack
from types import FrameType
from typing import Any, TypeVar

from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.core.sources import at, is_foreign
from plyproof.games.loading import is_users_game, load_game
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.messages import result_type
from plyproof.harness.processes.tasks import TaskProcess, send_progress
from plyproof.spec.game import Game

T = TypeVar("T")

_GLANCE = 0.2  # seconds between looks at what the work is doing
_OUR_TOOLS = ("plyproof", "numba", "llvmlite", "numpy", "scipy")


def work_on(
    name: str, work: Callable[[Game[Any, Any], Progress], T], settings: Settings, progress: Progress
) -> T:
    """`work(game, progress)`, which must give a record of plain data and write no file."""
    if not is_users_game(name):
        return work(load_game(name), progress)
    task = partial(_watched, name, work, settings)
    try:
        with TaskProcess() as process:
            return process.start(task, result_type(work), settings.load_seconds).result(progress)  # type: ignore[no-any-return]
    except ProcessLost as lost:
        raise UsageError(f"{name} did not finish. {lost}") from None


def _watched(name: str, work: Callable[..., Any], settings: Settings) -> Any:
    """The work may take any time, but one call of the rules may not."""
    game, news, thread = load_game(name), ["working"], ThreadPoolExecutor(1)
    identity = thread.submit(get_ident).result()
    result = thread.submit(work, game, news.append)
    call, busy_until, idle_until = None, 0.0, 0.0
    while wait([result], _GLANCE).not_done:
        frames = _users_frames(sys._current_frames()[identity])
        if not frames or frames[-1] is not call:
            call = frames[-1] if frames else None
            busy_until = process_time() + settings.timeout
            idle_until = monotonic() + settings.load_seconds  # for a call that sleeps
        elif process_time() > busy_until or monotonic() > idle_until:
            where = at(frames[0].f_code.co_filename, frames[0].f_lineno)
            raise UsageError(
                f"the game's `{frames[-1].f_code.co_name}` was still running after "
                f"{settings.timeout:g} s{where}. If it is only slow, raise --timeout."
            )
        send_progress(news[-1])
    return result.result()


def _users_frames(innermost: FrameType) -> list[FrameType]:
    return [
        frame
        for frame, _ in walk_stack(innermost)
        if is_foreign(frame.f_code.co_filename)
        and frame.f_globals.get("__name__", "").partition(".")[0] not in _OUR_TOOLS
    ]
