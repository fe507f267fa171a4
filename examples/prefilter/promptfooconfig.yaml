# The echo provider answers with the prompt, so each test's answer is graded as it stands.
prompts: ["{{answer}}"]
providers: [echo]
defaultTest:
  assert:
    - type: python
      value: file://assertion.py
      config:
        rubric: criteria.json
        threshold: 0.7
        judge_command: python3 mock_judge.py
tests:
  - description: good, once the judge has been asked
    vars:
      answer: |
        ### parsing.py
        ```python
        def parse_numbers(line):
            return [float(word) for word in line.split(",")]
        ```
        ### DESIGN.md
        ```markdown
        The line is split at commas.
        ```
  - description: flawed, and rejected without a judge
    vars:
      answer: |
        ### parsing.py
        ```python
        def parse_numbers(line):
            return eval(f"[{line}]")
        ```
