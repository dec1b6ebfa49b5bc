"""Stage 2: runs the intermediate form on symbols, and writes each path as a Horn clause."""
