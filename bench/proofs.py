"""How much the prover proves, and in how many seconds of processor time."""

from os import cpu_count
from statistics import median
from time import process_time

from bench.faults import timed
from bench.mutation_campaign import attempt_on, loaded, returns_of
from plyproof.checker.proved.second_opinion import confirms
from plyproof.checker.proved.theorems import prove_theorem
from plyproof.proofs.theorems.listing import THEOREMS
from tests.support import PLYPROOF, samples


def main() -> None:
    proofs, refusals = [], []
    for folder in ("correct", "repaired", "styles", "faulty", "adversarial"):
        attempts = {
            path.stem: attempt_on(loaded(path, returns_of(path))) for path in samples(folder)
        }
        proofs += [attempt.seconds for attempt in attempts.values() if attempt.proved]
        refusals += [attempt.seconds for attempt in attempts.values() if not attempt.proved]
        print(f"{folder}: {sum(a.proved for a in attempts.values())} of {len(attempts)} proved")
        for name, attempt in attempts.items():
            if attempt.grounds and attempt.grounds.limit:
                print(f"  {name}: only {attempt.grounds.limit}")
            if attempt.proved == (folder in ("faulty", "adversarial")):
                print(f"  {name}: {attempt.reason or 'PROVED'}")
    print(f"a proof: median {median(proofs):.2f} s, longest {max(proofs):.1f} s")
    print(f"a refusal: median {median(refusals):.2f} s, longest {max(refusals):.1f} s")

    results = list(map(prove_theorem, THEOREMS))
    seconds, obligations = (sum(getattr(r, n) for r in results) for n in ("seconds", "obligations"))
    held = f"{sum(map(bool, results))} of {len(results)} theorems"
    print(f"{held}: {seconds:.1f} s, {obligations:,} obligations")
    _, taken = timed([*PLYPROOF, "prove"])
    print(f"plyproof prove, on {cpu_count()} cores: {taken.clock:.1f} s in all")
    began = process_time()
    confirmed = sum(confirms(result.smtlib) for result in results if result.smtlib)
    print(f"cvc5 confirms {confirmed} of them: {process_time() - began:.1f} s")


if __name__ == "__main__":
    main()
