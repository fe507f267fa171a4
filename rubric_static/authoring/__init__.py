"""Tools for whoever writes a check file."""
