"""The process in which a program runs, and its limits."""

import _thread
import json
import math
import os
import resource
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from time import process_time, sleep

from plyproof.core.errors import UsageError
from plyproof.harness.isolation.confinement import confine
from plyproof.programs.finding.program import Function, Program, Search

IDLE_SECONDS = 5
MAX_WRITTEN_BYTES = 100_000_000


def serve(connection: Connection) -> None:
    area, fields, task, request, sys.path[:], memory, seconds = json.loads(connection.recv_bytes())
    folder, found, target, modules = fields
    searches = [Search(*(tuple(Function(*f) for f in part) for part in search)) for search in found]
    program = Program(Path(folder), tuple(searches), target, tuple(modules))

    def send(kind: str, content: object) -> None:
        connection.send_bytes(json.dumps([kind, content]).encode())

    try:
        module, _, name = task.partition(":")
        function = getattr(import_module(module), name)
        _thread.start_new_thread(_report_idleness, (send, min(seconds, IDLE_SECONDS)))
        _limit(memory, seconds)
        os.chdir(folder)
        confine(area)
        send("result", function(program, request, partial(send, "progress")))
    except UsageError as error:
        send("usage", str(error))
    except MemoryError:
        send("usage", f"the program needs more than {memory:,} MB of memory")
    except SystemExit:
        raise
    except BaseException:
        send("error", traceback.format_exc())


def _report_idleness(send: Callable[[str, object], None], seconds: float) -> None:
    idle = 0
    while idle < 4:
        before = process_time()
        sleep(seconds / 4)
        idle = idle + 1 if process_time() - before < 0.001 else 0
    send("usage", f"the program was stopped after it had waited {seconds:g} s, doing nothing")


def _limit(megabytes: int, seconds: float) -> None:
    cpu = math.ceil(min(seconds, 1e9))
    for kind, soft, hard in (
        (resource.RLIMIT_DATA, megabytes << 20, megabytes << 20),
        (resource.RLIMIT_CPU, cpu, cpu + 1),
        (resource.RLIMIT_FSIZE, MAX_WRITTEN_BYTES, MAX_WRITTEN_BYTES),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(kind, (soft, hard))
