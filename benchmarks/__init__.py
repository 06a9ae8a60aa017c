"""Commands that measure crosssum on a corpus. docs/benchmarks.md has their results."""
