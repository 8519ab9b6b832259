"""Each figure of docs/benchmarks.md, beside its peer."""
