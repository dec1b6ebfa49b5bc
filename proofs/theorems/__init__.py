"""The project's own theorems."""
