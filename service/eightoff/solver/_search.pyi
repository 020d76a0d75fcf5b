from eightoff.solver.native.solver import Solver as Solver
