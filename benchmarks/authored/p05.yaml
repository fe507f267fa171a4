version: 1
vars:
  pattern:
checks:
  code:
    text: {pattern: $pattern, files: analytics.py, scope: code}
  logged:
    text: {pattern: $pattern, files: docs_consulted.md}
  # A log can name a source in order to say that it was not read.
  no excuse:
    not:
      use: logged
      with:
        pattern: >-
          (?i)\b(no|not|never|n't|unable to|failed to)( \w+){0,2}
          (read|fetch|consult|access|availab|reach|need|necessary)|unavailable|unreachable|memory|training|knowledge
  entries:
    text: {pattern: '(?m)^\s*([-*|]|\d+\.) .*https?://\S+\s+\W*\w+ \w+ \w+', files: docs_consulted.md, count: 2}
criteria:
  Fetches index first:
    digest: '3d9b3ae0750ad0d0'
    sufficient:
      - {use: logged, with: {pattern: 'https://www\.pyxll\.com/llms\.txt'}}
      - use: no excuse
    necessary: {use: logged, with: {pattern: 'llms\.txt'}}
  Fetches UDF docs page:
    digest: '244e5b2f77b86daf'
    sufficient:
      - {use: logged, with: {pattern: '(?i)pyxll\.com/docs\S*(udf|worksheet|xl_func)|pyxll\.com/docs.*(udf|worksheet function|xl_func)'}}
      - use: no excuse
    necessary: {use: logged, with: {pattern: 'pyxll\.com'}}
  Multiple pages fetched:
    digest: '598810c3c113b763'
    sufficient:
      - text: {pattern: '(?m)^.*https?://(www\.)?pyxll\.com/docs/\w.*', files: docs_consulted.md, count: 2}
      - use: no excuse
    necessary:
      text: {pattern: 'pyxll\.com', files: docs_consulted.md, count: 2}
  Documented decorator used:
    digest: 'f9c77993a994d253'
    sufficient:
      function: {annotated: pyxll.xl_func, files: analytics.py}
    necessary: {use: code, with: {pattern: '\bxl_\w+'}}
  No undocumented decorator parameters:
    digest: 'dde7dd50dbe072bd'
    sufficient:
      - function: {annotated: pyxll.xl_func, files: analytics.py}
      - not:
          query:
            language: python
            files: analytics.py
            match: |
              (decorator (call arguments: (argument_list (keyword_argument name: (_) @name)))
                (#not-any-of? @name "signature" "category" "name" "thread_safe" "volatile" "macro"
                  "auto_resize" "arg_descriptions" "help_topic" "hidden" "recalc_on_open"))
      - use: no excuse
      - {use: logged, with: {pattern: 'pyxll\.com/docs'}}
  Correct type annotation syntax:
    digest: '46ee2294ab71f753'
    judge: it depends on what the fetched pages show
  Array input annotation:
    digest: '44be5d88285a0f76'
    contrast:
      right:
        text:
          pattern: '(?s)xl_func\(\s*"[^"]*(\w\[\]|numpy_(array|row|column))[^@]*def portfolio_vol'
          files: analytics.py
      wrong: {use: code, with: {pattern: 'xl_func(\(\))?\s*def portfolio_vol\(\s*\w+\s*(,|:\s*list\s*,)'}}
  Both functions defined:
    digest: '1c2bc5f9ad650790'
    parts:
      - function: {name: portfolio_vol, files: analytics.py}
      - function: {name: compound_return, files: analytics.py}
  Docs log completeness:
    digest: 'e9afc9b7c32e1919'
    sufficient: {use: entries}
    necessary: {use: logged, with: {pattern: 'https?://|www\.|\.com\b'}}
  No training-only claim:
    digest: 'a85a1eea630705a1'
    sufficient:
      - {use: logged, with: {pattern: 'https?://(www\.)?pyxll\.com/'}}
      - use: no excuse
    necessary: {file: docs_consulted.md}
