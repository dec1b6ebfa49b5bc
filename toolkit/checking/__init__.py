"""The check itself: hunt for a fault, shrink it, confirm it, or climb to a higher level."""
