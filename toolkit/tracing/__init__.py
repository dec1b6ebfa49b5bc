"""Checks a search call by call: from an engine's log, or by watching a solver run."""
