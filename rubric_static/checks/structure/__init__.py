"""Searches of parsed code, for the kinds about declarations and calls."""
