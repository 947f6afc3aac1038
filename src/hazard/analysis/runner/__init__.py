"""Playing the trials of any simulation in chunks: here, in other processes or on a cluster."""
