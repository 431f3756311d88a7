"""Benchmarks. Run one with `python -m benchmarks.NAME`; it leaves `results/NAME.json`."""
