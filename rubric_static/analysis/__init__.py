"""Values and paths: what an expression may be, and what a function does with an input."""
