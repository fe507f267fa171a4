"""Rubrics, check files, and how each criterion gets its check."""
