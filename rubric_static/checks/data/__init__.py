"""Checks on structured data and build files."""
