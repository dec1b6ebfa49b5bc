"""Erases the rules from a program's search, so that the prover can prove what is left.

A variable that a score or a bound can affect is kept, and so is each line that uses one. All other
lines are rules, the leaves' scores included. A test of the rules that decides about kept lines says
whose turn it is, finds a leaf, or picks out the legal moves. Any other such test is proved for both
answers.

Whatever this cannot account for is refused:

- a score that is handed to a rule, or stored where a rule could read it, as in a table;
- a score that decides which rules run, as when a cut-off skips the undo;
- a `break` that leaves only the inner loop of a nest, so that the search goes on with an empty
  window;
- moves in a `while` loop, or in two loops one after the other;
- a leaf that depends on the window, a clock, a decorator, or a result that is an object;
- a program that uses `exec`, or looks into frames.

`premises.py` tests what the proof assumes of the rules. A call must leave all that it can reach as
it was, with and without a cut-off, apart from counters that no rule reads. Another random seed must
give the same moves and scores. Each side must pass the turn at least as often as it keeps it. The
range of payoffs must hold every score that was seen, and every constant that a leaf returns.
"""
