"""Checks on the graph of an agent workflow."""
