"""Proves a solver from its Python source. `prover.py` runs the stages, one folder each:

source -> horn (with the models in `library`) -> invariants -> recheck.py, all written in `logic`.
"""
