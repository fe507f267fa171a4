"""Readers of the files that declare dependencies."""
