"""Stage 3: guesses an invariant for each relation. Nothing here is trusted."""
