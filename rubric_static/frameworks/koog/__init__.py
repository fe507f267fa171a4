"""What the calls of Koog's strategy and tool APIs mean."""

LANGUAGE = "kotlin"
