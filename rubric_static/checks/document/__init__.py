"""Checks on text and written reports."""
