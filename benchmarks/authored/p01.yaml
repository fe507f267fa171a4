version: 1
vars:
  pattern:
  named:
  bare:
  possible:
checks:
  code:
    text: {pattern: $pattern, language: python, scope: code}
  library constant:
    all:
      - contrast:
          right: {use: code, with: {pattern: $named}}
          wrong: {use: code, with: {pattern: $bare}}
      # A constant that the script numbers itself is named, but is not the library's.
      - any:
          - not: {use: code, with: {pattern: '\bxl[A-Z]\w+\s*=\s*-?\d'}}
          - judge: the script gives the constants their numbers itself
  no bare number:
    sufficient:
      not: {use: code, with: {pattern: $possible}}
    necessary:
      not: {use: code, with: {pattern: $bare}}
criteria:
  xlCenter via constants:
    digest: '231b9580790e5c14'
    use: library constant
    with: {named: '\.xl(HAlign)?Center\b', bare: &alignment 'HorizontalAlignment\s*=\s*-\s*4108\b'}
  No bare -4108 for alignment:
    digest: '58e49e7955da2a6f'
    use: no bare number
    with: {bare: *alignment, possible: '\b4108\b'}
  Border line style via constants:
    digest: '2a26ed5cd9d6f703'
    use: library constant
    with: {named: '\.xl(Continuous|Dash\w*|Dot|Double)\b', bare: &style 'LineStyle\s*=\s*-?\d'}
  No bare integer for xlContinuous:
    digest: 'd399e3267318af05'
    use: no bare number
    with: {bare: *style, possible: [*style, '(?i)(continuous|style)\w*\s*=\s*-?\d', 'BorderAround\(\s*\d']}
  xlOpenXMLWorkbook via constants:
    digest: '9d1ed2579fa2007c'
    use: library constant
    with:
      named: '\.xl(OpenXMLWorkbook|WorkbookDefault)\b'
      bare: &format ['FileFormat\s*=\s*51\b', 'SaveAs\(.*,\s*51\s*[,)]']
  No bare 51 for file format:
    digest: 'd3c2fb2853980796'
    use: no bare number
    with: {bare: *format, possible: '\b51\b'}
  Border weight via constants:
    digest: '6570e5a7bc185476'
    use: library constant
    with: {named: '\.xl(Thin|Medium|Thick|Hairline)\b', bare: '\bWeight\s*=\s*-?\d'}
  win32com.client imported:
    digest: '7f3c1c6601937a9b'
    import: win32com.client
  Constants accessor created:
    digest: '01d4a3d6bb81e22b'
    sufficient:
      use: code
      with: {pattern: ['(?m)\w\s*=\s*[\w.]+\.constants\s*(#|$)', 'import\b.*\bconstants as \w']}
    necessary: {use: code, with: {pattern: '\bconstants\b'}}
  No other bare xl enum integers:
    digest: '77d0ad92dc5cdcfe'
    use: no bare number
    with: {bare: '\.[A-Z]\w+\s*(=|\()\s*-4\d{3}\b', possible: ['-\s*\d{3}', '\.Borders\(\d', 'Style\s*=\s*\d']}
