"""What keeps users' code from harming the machine, the check, or other solvers."""
