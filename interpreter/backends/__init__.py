"""Tuning the integer program, printing it as Python or WebAssembly, and the engines that run the result."""
