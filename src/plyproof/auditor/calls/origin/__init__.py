"""Finds the call where a Python solver first goes wrong, by checking its calls as a log."""
