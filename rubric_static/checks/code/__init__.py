"""Checks on declarations, imports, calls and syntax."""
