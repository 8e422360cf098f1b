"""Run each from a checkout, as `python -m benchmarks.NAME`. docs/benchmarks.md has the results."""
