"""Benchmarks. Run each as `python -m bench.NAME`; it exits with 1 if it misses a target."""
