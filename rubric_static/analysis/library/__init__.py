"""The effects of library calls, and the models that each language's table can name."""
