"""The integer program: its nodes, the kernel's translation into it, and its optimiser."""
