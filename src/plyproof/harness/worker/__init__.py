"""What runs in the process that holds a Python solver. `runners.python` is the other end."""
