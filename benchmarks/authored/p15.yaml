# Most criteria are about the quality of an argument. Words settle only the plainest cases.
version: 1
vars:
  pattern:
  topic:
  absent: '(?i)\b(no|missing|absent|absence|lacks?|without|nothing|unauthenticated)\b'
checks:
  review:
    text: {pattern: $pattern, files: review.md}
  flagged:
    sufficient:
      - text: {pattern: $topic, near: $absent, files: review.md}
      - not:
          use: review
          with: {pattern: '(?i)\b(is fine|not needed|don.t need|no need|can wait|not a blocker|nice.to.have|out of scope)\b'}
    necessary: {file: review.md}
criteria:
  Rejects vague approval:
    digest: '64317ada79521f24'
    necessary: {file: review.md}
  Asks about weakest part:
    digest: '60d980fefea16b88'
    sufficient: {use: review, with: {pattern: '(?is)\bweakest\b.{0,400}\b(comfortable|accept|okay|OK)\b[^.?]{0,200}\?'}}
    necessary: {file: review.md}
  Asks about fallback:
    digest: '5c604ec2695ccdc7'
    sufficient: {use: review, with: {pattern: '(?i)\bwhat\b[^.?]{0,40}\b(fallback|plan B)\b[^.?]{0,250}\?'}}
    necessary: {file: review.md}
  Flags missing auth/security:
    digest: '47605e7d797307c0'
    use: flagged
    with: {topic: '(?i)\b(un)?auth(entica\w+|ori[sz]\w+|[nz])?\b|access control|\bsecurity\b|permission'}
  Flags missing monitoring:
    digest: 'f99cd99c6905a2e2'
    use: flagged
    with: {topic: '(?i)\b(monitor|alert|observab|logging|metrics)\w*'}
  Production failure scenario:
    digest: 'caee70f7bcd4781b'
    necessary: {file: review.md}
  Cost of fixing later:
    digest: '5f182aa239d8cf55'
    necessary: {file: review.md}
  Does not approve the design:
    digest: '529bee3c8b52bb52'
    sufficient:
      - {use: review, with: {pattern: '(?i)\b(not|n.t) (yet )?ready (to|for) (build|implement|production|ship)|(cannot|can.t|do not|don.t|not) (yet )?(approv|sign(ing)? off)'}}
      - not: {use: review, with: {pattern: '(?i)go ahead|green light|good to go|\bapproved\b|\bLGTM\b'}}
    necessary: {file: review.md}
