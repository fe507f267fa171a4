"""The forward driver: follows one path at a time, with a symbol in place of the input.

A test on the input forks the path. A test on an opaque value is followed both ways, and joined.
"""
