"""Finds the call and the line where a failure began, by watching the solver run."""
