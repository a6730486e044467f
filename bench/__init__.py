"""The benchmarks. Any module here with a `measure()` that gives `measuring.Row`s is one."""
