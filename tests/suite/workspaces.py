"""Small workspaces, in the layouts that harnesses write."""

import json

ASSERTIONS = ["Greets the reader", "Names the harbour", "Ends with a question"]


def metadata(assertions=ASSERTIONS, **more):
    return json.dumps(
        {"eval_id": 1, "prompt": "Write a postcard.", "assertions": assertions} | more
    )


def grading(*verdicts, texts=ASSERTIONS, key="expectations"):
    entries = [
        {"text": text, "passed": bool(passed), "evidence": f"Seen for {text}."}
        for text, passed in zip(texts, verdicts, strict=True)
    ]
    return json.dumps({key: entries})
