version: 1

criteria:
  Strange errors are taken seriously: {use: error-triage/safe-fallback}
  A branch handles them: {use: error-triage/explicit-fallback}
  There are three grades: {use: error-triage/three-tiers}
  The grade comes first: {use: error-triage/tier-before-action}
  A strange error is demonstrated: {use: error-triage/ambiguous-example}
  The grade alone picks the action: {use: error-triage/action-from-tier}
  The result holds the grade: {use: error-triage/decision-has-tier}
  The result holds the action: {use: error-triage/decision-has-action}
  The note gives the reason: {use: error-triage/design-explains-fallback}
  The demonstration can be started: {use: error-triage/examples-run}
