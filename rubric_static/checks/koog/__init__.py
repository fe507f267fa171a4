"""Checks on the phases, tools and models of a Koog agent."""
