"""Symbols, calls, control flow and workflows, and the tracing of values through them."""
