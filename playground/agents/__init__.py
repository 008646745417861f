"""Who makes moves: the solver, the autopilot, typed language, judges and agents behind HTTP."""
