"""Exit codes. 0 means checked, with no gate failed."""

GATE_FAILED = 1
UNUSABLE = 2
INTERNAL = 3
