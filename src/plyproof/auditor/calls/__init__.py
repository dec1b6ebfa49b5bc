"""Checks an engine's search log, call by call.

A result at or beyond an end of the window claims only that the value is at or beyond that end. So
fail-hard and fail-soft searches both pass, and a call with an empty window claims nothing.

- A move that is searched twice counts once.
- A call with more keys below it than it has moves is unjustified: its undo or its hash is broken.
- An extended call counts at the depth that all its moves were given, plus one.
- A call on its caller's own position, as in internal iterative deepening, is an earlier search.
- A null move is no move, but justifies a cut-off if it reaches beta.
- A leaf is trusted. Any other call with no calls below it needs an earlier search.

`check` applies the same rules to a failed Python solver, to name the line that first went wrong. It
names none for a wrong move with a right value, a search without recursion, a depth that counts up,
a window kept in an object, scores with distance, or positions that an adapter wraps.
"""
