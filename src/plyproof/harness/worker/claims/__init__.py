"""Subjects that judge themselves: a claim, and a solver that is held to another."""
