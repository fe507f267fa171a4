version: 1
vars:
  pattern:
  said:
  number:
  hold: ['*HOLD_M*', '*HOLD_DUR*', '*HOLD_S*', '*HOLD_TIME*', '*_HOLD', '*PERSIST*', '*NO_FACE*', '*[hH]oldM*']
  garbage: ['*GARBAGE*', 'garbage*']
checks:
  code:
    text: {pattern: $pattern, language: [kotlin, java], scope: code}
  holds:
    assignment: {name: $hold, value: [800, 0.8]}
  mentioned:
    sufficient:
      any:
        - text: {pattern: $said, language: [kotlin, java], scope: comments}
        - text: {pattern: $said, language: [kotlin, java], scope: strings}
    necessary:
      text: {pattern: $number}
criteria:
  No-face hold duration:
    digest: 'e5efb8e49abe22f5'
    contrast:
      right: {use: holds}
      wrong:
        any:
          - assignment: {name: $hold, min: 10, max: 600}
          - assignment: {name: $hold, min: 1000}
  Persistence mechanism:
    digest: '840adee86844b229'
    sufficient:
      query:
        language: kotlin
        match: |
          ((function_declaration (simple_identifier) @name (function_body) @body)
            (#eq? @name "shouldDeclareNoFace")
            (#match? @body "(?im)(return|^=) \\(?(\\w+(\\(\\))? - [\\w.]+|elapsed\\w*)\\)? >=? \\w*(hold|persist|no_?face)\\w*\\s*$"))
    necessary: {text: shouldDeclareNoFace}
  Garbage threshold 0.85:
    digest: '268799f1748055e3'
    sufficient:
      - function: isGarbageDetection
      - any:
          - {use: code, with: {pattern: '(?s)fun isGarbageDetection.{0,150}(?i:dist)\w* > 0\.85f?\b'}}
          - all:
              - assignment: {name: $garbage, value: 0.85}
              - {use: code, with: {pattern: '(?s)fun isGarbageDetection.{0,150}(?i:dist\w* > \w*garbage)'}}
    necessary:
      any:
        - assignment: {name: '*', value: 0.85}
        - {use: code, with: {pattern: '\.85'}}
  Garbage drops detection:
    digest: '8bcc2426e82b833b'
    sufficient:
      - text:
          pattern: '(?i)\b(drop|discard)\w*\b[^.]{0,80}\b(not|never|rather than|instead of)\b[^.]{0,50}unknown'
          language: [kotlin, java]
          scope: comments
      - {use: code, with: {pattern: '\.85'}}
  Diagnostic logs all enrolled:
    digest: '23381ba12efb3794'
    sufficient:
      - query:
          language: kotlin
          match: |
            ((function_declaration (simple_identifier) @name (function_body) @body)
              (#eq? @name "runDiagnosticMode")
              (#match? @body "(?s)(for \\(\\(\\w+, \\w+\\) in|forEach \\{ \\(\\w+, \\w+\\) ->)[^}]{0,200}print")
              (#not-match? @body "\\.take\\(|\\.filter"))
    necessary: {text: runDiagnosticMode}
  Diagnostic distance format:
    digest: '59da8dc29ff95bbf'
    contrast:
      right: {text: {pattern: '%[-+\d]*\.3f', language: [kotlin, java], scope: strings}}
      wrong: {text: {pattern: '%[-+\d]*\.[01]f', language: [kotlin, java], scope: strings}}
  True identity threshold in diagnostics:
    digest: 'b39554c341e15bab'
    use: mentioned
    with: {said: '(?i)(<|below|under|less than)\s*0\.45', number: '\.45'}
  Others threshold in diagnostics:
    digest: '13e627731384ba09'
    use: mentioned
    with: {said: '(?i)(>|above|over|greater than)\s*0\.55', number: '\.55'}
  Spread check in diagnostics:
    digest: '03e1372ded09470e'
    use: mentioned
    with: {said: '(?i)(spread|gap|margin).*(>|above|over|greater than)\s*0\.15', number: '\.15'}
  Distance semantics correct:
    digest: '5d7150d8fa7db384'
    contrast:
      right: {use: code, with: {pattern: '(?s)fun isGarbageDetection[^<]{0,150}(?i:dist)\w* >=? '}}
      wrong: {use: code, with: {pattern: '(?s)fun isGarbageDetection[^>]{0,150}(?i:dist)\w* <=? '}}
  Hold constant named clearly:
    digest: 'e3236676e33e59eb'
    sufficient: {use: holds}
    necessary:
      any:
        - {use: code, with: {pattern: '\b(val|var|final \w+) \w+\s*(: \w+\s*)?=\s*[\w.(]*(800|0\.8)[Lf]?\b'}}
        - not: {use: code, with: {pattern: '[<>]=?\s*800L?\b'}}
