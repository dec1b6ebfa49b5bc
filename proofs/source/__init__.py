"""Stage 1: a live function to its verified source, and that to the intermediate form."""
