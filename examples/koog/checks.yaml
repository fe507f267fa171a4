version: 1

criteria:
  Tool sets follow access:
    use: koog-pipeline/tool-sets-by-access

  Least privilege:
    use: koog-pipeline/phase-grants

  Described results:
    use: koog-pipeline/described-handoffs

  Review loop:
    parts:
      - edge: {from: {kind: verify}, to: finish, when: successful}
      - cycle: {through: {kind: verify}}

  Review gets its own model:
    phase_models: 2

  Koog is declared:
    dependency: ai.koog:koog-agents
