"""Results, and the formats they are written in."""
