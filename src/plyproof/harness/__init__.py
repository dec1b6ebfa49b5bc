"""Users' code in other processes, in any shape.

The checker asks one of the `runners`. That starts one of the `processes`: a command, or a `worker`
that holds a Python solver in `isolation`. The worker reads from the solver's `source` how to call
it on the `shown` game, or has one of the `adapters` do so. `pools` share out whole checks.
"""
