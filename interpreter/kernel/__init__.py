"""What every game shares, written once in integer-only Python: zones, knowledge, chance, moves and turns.

These modules are never imported to be run. `ir/from_kernel.py` reads them with `ast` into the integer program,
with one game's sizes and tables folded in, and each back end prints the result. They share one namespace. They may use
`int`, `bool` and `Mask`; assignment, `if`, `while`, `break`, `return`, and `for` over `range` or `members`.
"""
