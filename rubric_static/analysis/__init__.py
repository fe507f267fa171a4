"""What code computes, worked out without running it.

Two drivers share the values, the operators and the library's effects. `tracing` goes backward
from an expression to every value that it may have. `paths` goes forward, one path at a time.
"""
