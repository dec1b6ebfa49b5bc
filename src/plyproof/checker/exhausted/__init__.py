"""The `exhausted` level: every small game, for all payoffs, by running on symbolic numbers.

Within its sizes, a pass covers:

- every order of moves that the domain allows, where no two moves of a position lead to the same
  one;
- windows whose edges are infinite, or any number within 1 of the range of payoffs;
- depths up to `--max-depth`, or only up to the game's length if each further depth costs work;
- strings for states and moves, or letters and numbers for the moves of a solver that sorts or tests
  them;
- each path as a first call and as a later one, if a call leaves anything changed.

The budget counts paths, calls and comparisons, so that runs repeat. A clock stops a solver whose
work is in compiled code. It can lower the size, but never decides the level.

A symbol can be compared, negated, added, scaled and copied. An integer with few values is tried
value by value, and one with more can go through monotone arithmetic that rounds. Under `--numbers
floats` only a change of sign is exact.

A solver could tell a symbol from a number. So each path runs again on plain numbers, and must make
as many calls to the game and give the same answer. `guards` watches that run for `type`, `id`,
`is`, `hash`, random numbers, clocks, threads and kept state. Entries under a state, globals that
each call overwrites, and counters that nothing reads are harmless. What happens inside compiled
code, or by reflection, is caught only if it changes a replay.
"""
