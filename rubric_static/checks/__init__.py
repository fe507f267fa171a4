"""The check language: its kinds, its combinators and their three-valued outcomes."""
