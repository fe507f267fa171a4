"""Small submissions for the examples of the workflow and Koog kinds."""


def strategy(*lines: str, before: str = "") -> dict[str, str]:
    body = "".join(f"  {line}\n" for line in lines)
    return {"Flow.kt": f'{before}val flow = strategy<String, Plan>("flow") {{\n{body}}}'}


DRAFT = "val draft by subgraphWithTask<String, Plan> { it }"
REVIEW = 'val review by subgraphWithVerification<Plan>(emptyList()) { "Check $it" }'
