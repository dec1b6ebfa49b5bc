"""No preset: only the roles that the user gives."""

from plyproof.adapters import Adapter
from plyproof.adapters.binding.solver import BoundSolver

ADAPTER = Adapter(BoundSolver, {})
