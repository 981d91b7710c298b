"""The ports of matlab_ref/. Each is a plain script."""
