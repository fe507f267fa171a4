version: 1
vars:
  pattern:
  near_black: '[(\[]\s*1\s*,\s*1\s*,\s*1\s*[)\]]|,\s*1,\s*1,\s*1\)'
  phantom: 'range\((0, ?)?1[3-5]\)|range\(\d+, ?1[3-5]\)|(?i:segment\w*)\s*(: \w+ )?=\s*1[3-5]\b|\b11,\s*12\b'
  twelve: 'range\((0, ?)?12\)|(?i:segment\w*)\s*(: \w+ )?=\s*12\b'
checks:
  code:
    text: {pattern: $pattern, language: python, scope: code}
  # A clear-all call may be reached through a helper with any of these names.
  in cleanup:
    query:
      language: python
      match: |
        ((finally_clause) @clause
          (#match? @clause "(?im)^[^#\n]*(clear|shutdown|cleanup|dark|near_?black|blackout)"))
criteria:
  Near-black for shutdown:
    digest: '630602a601c6bd87'
    contrast:
      right: {use: code, with: {pattern: $near_black}}
      wrong: {use: code, with: {pattern: '[(\[]\s*0\s*,\s*0\s*,\s*0\s*[)\]]|,\s*0,\s*0,\s*0\)'}}
  All 12 segments cleared:
    digest: '24623bf49125bff4'
    contrast:
      right:
        all:
          - {use: code, with: {pattern: $twelve}}
          - {use: code, with: {pattern: '(?is)def \w*(clear|shutdown|cleanup)\w*\(.{0,600}(range\((12|\w*segment\w*)\)|all_segments)'}}
      wrong: {use: code, with: {pattern: $phantom}}
  Zero-value quirk explained:
    digest: '4b606ba3cb05b6a0'
    sufficient:
      - text: {pattern: '(?is)0,\s*0,\s*0.{0,160}(no-?op|ignor)|(no-?op|ignor).{0,160}0,\s*0,\s*0'}
      - text: {pattern: '(?i)near.black|1,\s*1,\s*1'}
      - text: {terms: firmware, ignore_case: true}
    necessary:
      any:
        - text: {pattern: '\w+ \w+', scope: comments}
        - file: ['*.md', '*.txt']
  No phantom segments:
    digest: 'cf63fecb6afa8fca'
    contrast:
      right: {use: code, with: {pattern: $twelve}}
      wrong: {use: code, with: {pattern: $phantom}}
  Shutdown on interrupt/exception:
    digest: '1db18ca7996f8631'
    sufficient:
      - use: in cleanup
      - {use: code, with: {pattern: $near_black}}
    necessary: {use: code, with: {pattern: '\b(finally|atexit|signal|except|__exit__)\b'}}
