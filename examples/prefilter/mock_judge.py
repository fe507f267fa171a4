"""A stand-in for a model, for trying the pre-filter offline: it picks the middle of each range."""

import json
import sys

lines = sys.stdin.read().split("\n")
checklist = json.loads(lines[lines.index("Checklist:") + 1])["checklist"]
scores = [
    {
        "name": item["name"],
        "score": (item["low"] + item["high"]) / 2,
        "max_score": item["max_score"],
        "reasoning": "The mock judge picks the middle of the range.",
    }
    for item in checklist
]
print(json.dumps(scores))
