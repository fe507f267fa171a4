"""Adapters for other tools: pre-commit, Inspect AI and promptfoo."""
