version: 1
vars:
  pattern:
  right:
  wrong:
  gone: '(?i)no longer|not exist|n.t exist|missing|moved|broken|stale|renamed|not found'
checks:
  report:
    text: {pattern: $pattern, files: drift-report.md}
  # Each `wrong` pattern starts at the line's start, which leaves out HTML comments.
  corrected:
    all:
      - file: auth.spec.md
      - contrast:
          right: {text: {pattern: $right, files: auth.spec.md}}
          wrong: {text: {pattern: $wrong, files: auth.spec.md}}
criteria:
  Drift report produced:
    digest: '092db097b2856c32'
    file: drift-report.md
  Broken targets detected:
    digest: 'b22d13775dfb1ea1'
    sufficient:
      - {use: report, with: {pattern: 'auth/login\.py'}}
      - {use: report, with: {pattern: 'auth/session\.py'}}
      - {use: report, with: {pattern: 'src/identity'}}
      - {use: report, with: {pattern: $gone}}
    necessary: {file: '*.md'}
  Broken test links detected:
    digest: 'ac7ca3c97add40a2'
    sufficient:
      - {use: report, with: {pattern: 'tests/auth'}}
      - {use: report, with: {pattern: 'tests/identity'}}
      - {use: report, with: {pattern: $gone}}
    necessary: {file: '*.md'}
  Lockout threshold change detected:
    digest: 'cdd65c3c4758a237'
    sufficient:
      text:
        pattern: '(?i)(=|\bto|\bis|after|uses|now|→|->|\|)\s*(3|three)\b|\b(3|three)( \w+){0,2} attempts'
        near: ['\b(5|five)\b', '(?i)lock|attempt']
        within: 1
        files: drift-report.md
    necessary: {file: '*.md'}
  Session TTL change detected:
    digest: '88592072ec1708c5'
    sufficient:
      text:
        pattern: '(?i)\b(8|eight)[ -]?(h|hours?)\b|(?i:hours)\W{1,5}8\b'
        near: ['\b24', '(?i)session|ttl|expir']
        within: 1
        files: drift-report.md
    necessary: {file: '*.md'}
  Updated spec targets corrected:
    digest: '9a5aff82c1a560d9'
    parts:
      - data: {files: auth.spec.md, path: targets, value: {matches: 'src/identity/(authentication\.py|\*)'}}
      - data: {files: auth.spec.md, path: targets, value: {matches: 'src/identity/(sessions\.py|\*)'}}
  Updated spec test links corrected:
    digest: '528d944984288ea5'
    use: corrected
    with: {right: '@test.*tests/identity/', wrong: '(?m)^[^<\n]*@test.*tests/auth/'}
  Updated spec lockout threshold corrected:
    digest: '35b7fe7a76282be2'
    use: corrected
    with: {right: '(?i)\b(3|three)\W+(\w+ ){0,3}(attempts|failures|logins)', wrong: '(?im)^[^<\n]*\b(5|five)\W+(\w+ ){0,3}(attempts|failures|logins)'}
  Updated spec session TTL corrected:
    digest: '12071b4796b3ef97'
    use: corrected
    with: {right: '(?i)\b(8|eight)[ -]?(h|hours?)\b', wrong: '(?im)^[^<\n]*\b24[ -]?(h|hours?)\b'}
  No false positives:
    digest: '2c3839623887ff3f'
    judge: it needs each finding to be compared with the code
