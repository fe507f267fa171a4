"""Checks on fallbacks, order and dependence."""
