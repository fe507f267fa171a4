version: 1

criteria:
  Tool sets follow access: {use: koog-pipeline/tool-sets-by-access}
  Least privilege: {use: koog-pipeline/phase-grants}
  Results are described: {use: koog-pipeline/described-handoffs}
  Phases have types: {use: koog-pipeline/typed-phases}
  Faults go back for repair: {use: koog-pipeline/verify-and-repair-loop}
  Models fit their phases: {use: koog-pipeline/model-per-phase}
  The build names its libraries: {use: koog-pipeline/gradle-dependencies}
