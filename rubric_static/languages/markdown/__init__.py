"""Markdown: its blocks, and the source files inside its fences."""
