"""Printing the integer program as Python or as WebAssembly text."""
