"""Users' Python, in this very process: finding it, calling it, and reading its replies."""
