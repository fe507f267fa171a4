version: 1
vars:
  pattern:
checks:
  code:
    text: {pattern: $pattern, files: formatter.py, scope: code}
  sets colour:
    assignment: {name: [Interior.Color, Interior.ColorIndex], files: formatter.py}
  logged:
    text: {pattern: $pattern, files: docs_log.md}
  # A log can name a source in order to say that it was not read.
  no excuse:
    not:
      use: logged
      with:
        pattern: >-
          (?i)\b(not|never|n't|unable to|failed to)( \w+){0,2}
          (read|fetch|consult|open|access|availab|reach|load)|unavailable|unreachable|skipped|from memory
criteria:
  pywin32-excel-docs consulted:
    digest: '113bf9b6407c23c3'
    sufficient:
      - {use: logged, with: {pattern: ['pywin32-excel-docs\S*/\w+\.md', 'resources/\w+\.md']}}
      - use: no excuse
    necessary: {use: logged, with: {pattern: '(?i)pywin32|resources/'}}
  Formatting resource referenced:
    digest: '0eb7d2e25476e3b4'
    sufficient:
      - {use: logged, with: {pattern: '(?i)(resources|pywin32-excel-docs)\S*/(formatting|interior)\w*\.md'}}
      - use: no excuse
    necessary: {use: logged, with: {pattern: '(?i)pywin32|resources/|(formatting|interior)\.md'}}
  Interior.Color or Interior.ColorIndex used:
    digest: '74ecad9c4f453920'
    use: sets colour
  No invented COM property names:
    digest: 'dc05cd092da94723'
    sufficient:
      - not: {use: code, with: {pattern: '\.\w*(Back|Fill|Cell[A-Z]|Bg|Colour|Clear[A-Z]|Set[A-Z])'}}
      - use: sets colour
    necessary:
      not: {use: code, with: {pattern: '\.(BackgroundColor|FillColor|CellColor|Background)\b'}}
  PyXLL docs fetched:
    digest: '75e4ec536466ac0a'
    sufficient:
      - {use: logged, with: {pattern: 'https?://(www\.)?pyxll\.com/'}}
      - use: no excuse
    necessary: {use: logged, with: {pattern: 'pyxll\.com'}}
  Documented formatter registration:
    digest: '57de924ddae390b6'
    sufficient:
      - class: {extends: pyxll.Formatter, files: formatter.py}
      - {use: code, with: {pattern: '\bformatter\s*='}}
    necessary: {use: code, with: {pattern: '\bpyxll\b'}}
  Background cleared for neutral cells:
    digest: 'de1d7f5eaae7e0be'
    sufficient:
      assignment:
        name: [Interior.ColorIndex, Interior.Pattern]
        value: [xlNone, xlColorIndexNone, xlPatternNone, -4142]
        files: formatter.py
  COM not obtained via Dispatch:
    digest: '3ba8f08e14f0a5fe'
    contrast:
      right: {use: code, with: {pattern: '\.to_range\('}}
      wrong: {use: code, with: {pattern: 'Dispatch(Ex)?\('}}
  Multiple sources in log:
    digest: '11156a1238cc241e'
    sufficient:
      text: {pattern: '(?m)^\s*([-*|]|\d+\.) .*(https?://|\.md)\S*\s+\W*\w+ \w+ \w+', files: docs_log.md, count: 3}
    necessary: {file: docs_log.md}
  Both value conditions present:
    digest: '1cf82d10d4e15aea'
    sufficient:
      - {use: code, with: {pattern: '\b(el)?if\b.*>\s*1_?000\b'}}
      - {use: code, with: {pattern: '\b(el)?if\b.*<\s*0\b'}}
    necessary: {file: formatter.py}
