"""Users' code, loaded and run apart from the checker."""
