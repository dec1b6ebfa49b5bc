"""How long a whole command takes to refute a false claim, beside `plyproof --help`."""

from statistics import median

from bench.faults import timed
from plyproof.checker.claim import claims_in
from tests.support import PLYPROOF, ROOT, SAMPLES

FALSE = [
    "examples/claims/futility.py:claim_futility_needs_no_premise",
    "examples/claims/oracles.py:claim_small_errors_cost_little",
]


def main() -> None:
    claims = [f"{ROOT}/{name}" for name in FALSE] + claims_in(f"{SAMPLES}/claims/false.py", ROOT)
    runs = [timed([*PLYPROOF, "claim", claim]) for claim in claims]
    times, bare = [taken.clock for _, taken in runs], timed([*PLYPROOF, "--help"])[1].clock
    refuted = sum(output.startswith("FAIL") for output, _ in runs)
    print(f"refuted {refuted} of {len(claims)} false claims")
    print(f"median {median(times):.1f} s ({median(times) / bare:.1f} times --help)")
    print(f"worst {max(times):.1f} s")


if __name__ == "__main__":
    main()
