"""What the calls of JetBrains' Koog agent framework mean."""
