"""Checks that suit any submission."""
