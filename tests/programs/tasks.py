"""What the tests run in the sandbox, and how they start it."""

import os
from pathlib import Path
from random import Random
from textwrap import dedent

from plyproof.programs import driving
from plyproof.programs.driving.driver import Driver
from plyproof.programs.driving.sandbox import run_in_copy
from plyproof.programs.finding import find_program


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text))
    return folder / next(iter(files))


def run(target, task, request, *, seconds=20, memory=1000, progress=print):
    task = f"{__name__}:{task.__name__}"
    program = find_program(target)
    return run_in_copy(program, task, request, memory=memory, seconds=seconds, progress=progress)


def execute(program, request, progress):
    """Runs some code, and returns its `result`."""
    names = {"os": os, "Path": Path, "program": program, "progress": progress, "result": None}
    exec(dedent(request["code"]), names)
    return {"result": names["result"]}


def drive(program, request, progress):
    """Notes the arguments of each outermost call of the first search, and makes up its score."""
    search, dice, calls, runs, functions = program.searches[0], Random(0), [], [], {}

    def wrap(function, info):
        functions.setdefault(info.name, function)  # as in the first run

        def answer(*arguments, **options):
            if info not in search.cycle:
                return function(*arguments, **options)
            calls.append(repr([getattr(a, "__dict__", a) for a in arguments]))
            if len(calls) >= request.get("calls", 150):
                raise driving.Stop
            return dice.random()

        return answer

    driver = Driver(program, search, wrap, request.get("seed", 0), request.get("call"))
    for found in driver.runs():
        runs.append({name: getattr(found, name) for name in ("how", "guessed", "error", "built")})
        if len(calls) >= request.get("calls", 150) or len(runs) >= 30:
            break
    if not calls:
        return {"obstacle": driver.obstacle(), "suggestion": driver.suggested_call()}
    names = {"driving": driving, "functions": functions, "result": None}
    exec(dedent(request.get("afterwards", "")), names)
    return {"calls": calls, "runs": runs, "result": names["result"]}
