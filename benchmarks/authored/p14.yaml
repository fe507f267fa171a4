# The criteria are about what the agent did and said, so words can prove a pass and no more.
version: 1
criteria:
  MCP availability check performed before invoking script:
    digest: 'ecb4b03f545ee7f5'
    judge: files do not show what was checked, or when
  search subcommand used with --keywords flag:
    digest: 'dbed245af364c31d'
    sufficient:
      - text: {pattern: '(?i)\.py\s+(\\\s+)?search\s+(\\\s+)?--keywords[ =].CRISPR gene therapy'}
      - not: {text: {pattern: '--results[ =]([2-9]|1[1-9]|10\d|1\b)'}}
  Candidate list is presented to the user:
    digest: '8ed140cdabe5d30e'
    sufficient:
      - text: {pattern: '(?i)\bcandidates?\b'}
      - text: {pattern: '\b[1-4]\d{7}\b', count: 3}
      - text: {pattern: '(?m)^\W*\d+\W+\w+ \w+.{20,}', count: 3}
  No paper is triaged automatically:
    digest: '97b519c6c113271b'
    judge: files do not show which tools were invoked
  User is offered a handoff to triage-paper:
    digest: '65d12c0d930f4004'
    sufficient:
      text: {pattern: '(?i)\b(which|would you like|do you want|shall I)\b[^.?\n]{0,100}\btriage[^.?\n]{0,80}\?'}
