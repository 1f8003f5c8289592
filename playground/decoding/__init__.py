"""Running a trained network with NumPy: the step, the searches that loop over it, and the trace."""
