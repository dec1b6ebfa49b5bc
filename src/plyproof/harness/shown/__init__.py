"""The game as a Python solver is shown it."""
