"""Follows single paths through the facts, in order, with a symbol in place of the input.

`graphs.tracing` gives every value a name may have. This says which one it has on a given path.
Nothing is run or imported: only constants are folded, and any other call gives `Unknown`.
"""
