version: 1
criteria:
  Has a review step:
    node: review
  A rejected draft is reviewed again:
    cycle: {through: review}
  Only the review can end the run:
    all:
      - edge: {from: review, to: finish}
      - edge: {to: finish, count: {min: 1, max: 1}}
