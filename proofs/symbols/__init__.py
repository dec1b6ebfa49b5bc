"""What a run on symbols is made of: values, paths, arithmetic, and shapes."""
