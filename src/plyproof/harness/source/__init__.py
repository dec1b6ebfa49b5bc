"""What a solver's signature and source say of it."""
