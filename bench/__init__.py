"""Benchmarks. Each module in `rows/` has a `rows()` that yields what it measured."""
