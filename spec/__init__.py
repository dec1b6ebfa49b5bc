"""What "right" means: short pure definitions, written to be read and not to be fast."""
