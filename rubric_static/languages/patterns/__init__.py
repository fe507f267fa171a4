"""Patterns that are written as code, on ast-grep."""
