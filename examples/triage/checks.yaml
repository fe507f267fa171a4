version: 1

vars:
  rater:
    returns: {minor: low, moderate: medium, severe: high}
    field: rating

criteria:
  Strange faults are taken seriously:
    fallback: {of: $rater, in: [moderate, severe]}
  Three ratings are in use:
    distinct_values: {of: $rater, count: 3}
  The rating alone picks the action:
    derived: {value: action, from: rating, only: true, of: $rater}
  The demo covers a strange fault:
    shows_fallback: {file: demo.py, of: $rater, in: [moderate, severe]}
  The demo tries three faults:
    inputs: {file: demo.py, of: $rater, count: 3}
  An operator could act on the output:
    judge: whether the output is enough to act on
