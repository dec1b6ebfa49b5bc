"""Runs every benchmark, each in a process of its own. docs/figures.md records the output."""

import subprocess
import sys

BENCHMARKS = (
    "faults",
    "proofs",
    "mutation_campaign",
    "exhausted",
    "protocol",
    "trace",
    "connect4",
    "arrays",
    "tictactoe",
    "startup",
    "stress",
)

for name in BENCHMARKS:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"bench.{name}"], check=True)
