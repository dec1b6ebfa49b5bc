"""Every reader at ten times the usual size and past its limits, under a cap on memory and time.

A large file must be read, and one past a limit refused. Nothing may end in a traceback, a hang or
a half-written file. Usage: python -m bench.stress [WORD], for the trials whose title has it.
"""

import json
import os
import resource
import sys
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Timer
from time import perf_counter
from typing import NamedTuple

from tests.support import PLYPROOF, ROOT

SECONDS, MEGABYTES = 60, 2_048
LARGE = 100_000  # positions; a file that people bring has up to about a tenth of that
SOLVER = str(ROOT / "examples" / "alphabeta.py")
TRACE = '{"format": "plyproof-trace/1", "view": "mover"}\n'
EFG = 'EFG 2 R "" { "Max" "Min" }\n'
NFG = 'NFG 1 R "" { "Max" "Min" }'


class Trial(NamedTuple):
    title: str
    file: str
    content: Callable[[], str]
    command: str = "solve {}"


def wide(leaves: int) -> str:
    return "[" + ",".join(["[1,2,3,4,5,6,7,8,9,0]"] * (leaves // 10)) + "]"


def deep(plies: int) -> str:
    turns = ("max", "min")
    line = {str(n): {"player": turns[n % 2], "moves": [str(n + 1)]} for n in range(plies)}
    line[str(plies)] = {"player": "max", "payoff": 1}
    return json.dumps({"format": "plyproof-game/1", "start": "0", "positions": line})


def efg_line(plies: int) -> str:
    nodes = (f'p "" {n % 2 + 1} {n + 1} "" {{ "m" }} 0\n' for n in range(plies))
    return EFG + "".join(nodes) + 't "" 1 "" { 1 -1 }\n'


def efg_fan(leaves: int) -> str:
    return EFG + 'p "" 1 1 "" { ' + '"" ' * leaves + "} 0\n" + 't "" 0\n' * leaves


def cs188(successors: str, depth: int, end: object) -> str:
    head = f'depth: "{depth}"\nnum_agents: "2"\nstart_state: "0"\nwin_states: "{end}"\n'
    return f'{head}successors: """\n{successors}"""\nevaluation: """\n{end} 1\n"""\n'


def cs188_line(plies: int) -> str:
    return cs188("".join(f"{n} go {n + 1}\n" for n in range(plies)), plies, plies)


def certificate(steps: int) -> str:
    line = ",\n".join(f'[{n}, "0", true]' for n in range(steps))
    return f'{{"format": "plyproof-certificate/1", "value": 1, "steps": [\n{line}\n]}}'


def leaf_calls(calls: int) -> str:
    return TRACE + "".join(f'{{"enter": {n}, "leaf": true}}\n{{"exit": 0}}\n' for n in range(calls))


def branching_solver(branches: int) -> str:
    ifs = "".join(f"    n = 1 if game.to_move(state) > {n} else 0\n" for n in range(branches))
    return Path(SOLVER).read_text() + f"\ndef long(game, state):\n{ifs}    return 0\n"


LARGE_FILES = [
    Trial("nested lists", "a.json", lambda: wide(LARGE)),
    Trial("positions, as a line", "a.json", lambda: deep(LARGE)),
    Trial("the same, certified", "a.json", lambda: deep(LARGE), "solve {} --certificate c.json"),
    Trial("the same, exported", "a.json", lambda: deep(LARGE), "solve {} --export b.efg"),
    Trial("the same, drawn", "a.json", lambda: deep(LARGE), "show {} -o a.html"),
    Trial("the same, audited", "a.json", lambda: deep(LARGE - 1), "audit {}"),
    Trial("a game to check", "a.json", lambda: wide(LARGE), f"check {SOLVER} --game {{}}"),
    Trial("extensive game", "a.efg", lambda: efg_line(LARGE)),
    Trial("CS188 tree", "a.test", lambda: cs188_line(LARGE)),
    Trial("CSV matrix", "a.csv", lambda: ("1," * 999 + "1\n") * 1_000),
    Trial("strategic game", "a.nfg", lambda: NFG + " { 1000 1000 }\n" + "1 -1 " * 10**6),
    Trial("search log", "a.jsonl", lambda: leaf_calls(10 * LARGE), "trace {}"),
    Trial(
        "pyproject.toml",
        "pyproject.toml",
        lambda: "[tool.other]\n" + "".join(f"k{n} = 1\n" for n in range(LARGE)),
        f"check {SOLVER} --games 10 --up-to tested",
    ),
]
REFUSED_FILES = [
    Trial("too many bytes", "a.json", lambda: " " * (129 << 20)),
    Trial("too many positions, as lists", "a.json", lambda: wide(55_000_000)),
    Trial("lists too deep", "a.json", lambda: "[" * 10**6 + "1" + "]" * 10**6),
    Trial("a number too long", "a.json", lambda: f"[{'9' * 10**7}]"),
    Trial("too deep to check", "a.json", lambda: deep(LARGE), f"check {SOLVER} --game {{}}"),
    Trial("too large a normal form", "a.json", lambda: wide(LARGE), "solve {} --normal-form"),
    Trial("too many nodes, in .efg", "a.efg", lambda: efg_fan(12_000_000)),
    Trial("a label that never ends", "a.efg", lambda: EFG + 'p "' + "x" * 10**8),
    Trial("a cycle with a huge depth", "a.test", lambda: cs188("0 go 0\n", 10**8, "end")),
    Trial("too many states, in .test", "a.test", lambda: cs188_line(6_000_000)),
    Trial("too many rows", "a.csv", lambda: "1,2\n" * 30_000_000),
    Trial("too long a row", "a.csv", lambda: "1," * 60_000_000),
    Trial("too many payoffs, in .nfg", "a.nfg", lambda: NFG + " { 5000 5000 }" + " 1 -1" * 10**7),
    Trial(
        "too many steps",
        "c.json",
        lambda: certificate(5_000_000),
        "audit kayles:4 --certificate {}",
    ),
    Trial("a log's line too long", "a.jsonl", lambda: TRACE + "x" * 10**8, "trace {}"),
    Trial(
        "calls nested too deep",
        "a.jsonl",
        lambda: TRACE + "".join(f'{{"enter": {n}}}\n' for n in range(10**6)),
        "trace {}",
    ),
    Trial("TOML too deep", "pyproject.toml", lambda: "a = " + "[" * 10**6, f"check {SOLVER}"),
    Trial("TOML too long", "a.toml", lambda: "a.b = 1\n" + "[[t]]\n" * 10**7, "check x --as {}"),
    Trial("Python too deep", "a.py", lambda: "x = " + "(" * 10**6, "check {}"),
    Trial("too large for the memory", "a.json", lambda: wide(4_400_000)),
]
UNPROVED_FILES = [
    Trial("a function of 5,000 branches", "a.py", lambda: branching_solver(5_000), "prove {}:long"),
]


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, MEGABYTES << 20))


def holds(trial: Trial, expected: int) -> bool:
    with TemporaryDirectory() as folder, TemporaryFile() as errors:
        size = Path(folder, trial.file).write_text(trial.content())
        words, began = [*PLYPROOF, *trial.command.format(trial.file).split()], perf_counter()
        process = Popen(words, cwd=folder, stdout=DEVNULL, stderr=errors, preexec_fn=capped)
        (watch := Timer(SECONDS, process.kill)).start()
        _, status, usage = os.wait4(process.pid, 0)
        watch.cancel()
        process.returncode, seconds = os.waitstatus_to_exitcode(status), perf_counter() - began
        errors.seek(0)
        said = errors.read().decode()
        clean = "Traceback" not in said and not any(Path(folder).glob(".*.part"))
    good = clean and process.returncode == expected
    reason = said.strip().rpartition("\n")[2][:90] if expected == 2 or not good else ""
    print(
        f"{'ok' if good else 'BAD':3} {trial.title:30} {size / 2**20:6.1f} MB {seconds:5.1f} s "
        f"{usage.ru_maxrss >> 10:5} MB  {reason}",
        flush=True,
    )
    return good


def main() -> None:
    results = [
        holds(trial, status)
        for status, trials in {0: LARGE_FILES, 2: REFUSED_FILES, 3: UNPROVED_FILES}.items()
        for trial in trials
        if "".join(sys.argv[1:]) in trial.title
    ]
    print(f"{sum(results)} of {len(results)} trials hold")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
