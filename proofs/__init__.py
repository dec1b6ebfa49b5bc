"""Proofs of Python solvers from their source, and the theorems of this project."""
