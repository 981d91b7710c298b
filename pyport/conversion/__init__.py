"""Convert between Python's values and MATLAB's: workspaces, and the arguments of calls."""
