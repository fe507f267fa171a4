"""Symbols, calls, control flow and workflows."""
