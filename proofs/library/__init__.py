"""Models of the game, the contract and Python's library, written in the prover's own subset.

They are translated along with the solver and never run, except for `primitives.py`, which gives
them their symbols. A model must allow all that the real thing can do, and may allow more. An
`assert` here is a goal, and its message says what is at risk. Solvers cannot reach the names
that start with an underscore.
"""
