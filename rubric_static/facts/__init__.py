"""Frozen, language-neutral records of what a submission says."""
