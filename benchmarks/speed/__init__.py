"""Measures the speed targets, each as a ratio within one run."""
