"""Terms, Horn clauses, what is known of every game, and the way to z3."""
