- id: rubric-static
  name: rubric-static
  description: Check the staged submission against a rubric, without running it.
  entry: rubric-static hook
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
