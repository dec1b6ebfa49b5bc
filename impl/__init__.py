"""Optimised solvers, one a file. Each `solve` returns the value from Max's view and a move."""
