"""Benchmarks on generated pages, on loopback. Each figure is a ratio to a floor that is measured in the same run."""
