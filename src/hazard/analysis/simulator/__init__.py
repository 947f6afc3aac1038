"""The simulator: a compiled kernel, the same in plain Python, and the engine as a check."""
