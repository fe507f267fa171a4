version: 1
vars:
  # Where the spec is and what it is called have criteria of their own.
  spec: ['*.md', '!README.md']
  pattern:
checks:
  in spec:
    text: {pattern: $pattern, files: $spec}
criteria:
  Correct file location:
    digest: 'a2381c927fc0ce0e'
    file: '**/specs/**/*.md'
  .spec.md extension:
    digest: '8f7cd3ace902ad7f'
    file: '*.spec.md'
  Frontmatter present:
    digest: '31ad3c9e111ce571'
    data: {files: $spec, path: '*'}
  'Frontmatter: name field':
    digest: '644930851da4b665'
    data: {files: $spec, path: name, value: {matches: '\S'}}
  'Frontmatter: description field':
    digest: '8fe5b1e47e78f4b6'
    data: {files: $spec, path: description, value: {matches: '\S'}}
  'Frontmatter: targets field':
    digest: 'f54173f295a650c3'
    sufficient:
      data: {files: $spec, path: targets.*, value: {matches: '^(\.\.?/)*src/inventory/(reservation\.py|\*\*?(/\*)?(\.py)?)$'}}
    necessary:
      data: {files: $spec, path: targets}
  API contract code block:
    digest: '02e9d9c2285985d6'
    sufficient:
      use: in spec
      with: {pattern: '(```|~~~).*\n[^`~]*\breserve\([^`~]*\brelease\([^`~]*\bget_reserved\([^`~]*(```|~~~)'}
    necessary:
      {use: in spec, with: {pattern: '(?m)```|~~~|^    \w.*\('}}
  Headings used for sections:
    digest: 'c3eb3de34d4b62d5'
    sufficient:
      text: {pattern: '(?m)^## \S', files: $spec, count: 3}
    necessary:
      text: {pattern: '(?m)^#+ \S|^[-=]{4,}$', files: $spec, count: 2}
  Inline test links:
    digest: '5931f30d0067a54e'
    sufficient:
      - text: {pattern: '(?m)^\s*([-*]|\d+\.) [^\[\n]{15,}(\n[ \t]+[^\[\n]*)?`?\[@test\]', files: $spec, count: 2}
      - not: {use: in spec, with: {pattern: '(?im)^#+ .*\b(tests?|verification|coverage)\b'}}
    necessary:
      {use: in spec, with: {pattern: '@test'}}
  Test links reference correct files:
    digest: '030d244f56c17f6d'
    sufficient:
      - {use: in spec, with: {pattern: '\[@test\].{0,12}tests/inventory/test_reservation(_edge_cases)?\.py'}}
      - not: {use: in spec, with: {pattern: '\[@test\].{0,12}tests/([^i]|inventory/test_[^r])'}}
    necessary:
      {use: in spec, with: {pattern: 'tests/inventory'}}
  Single spec for service:
    digest: '63a904d167162a6b'
    sufficient:
      file: {path: $spec, count: {min: 1, max: 1}}
    necessary:
      file: {path: '*.spec.md', count: {max: 1}}
  Edge cases documented:
    digest: '0ff82bf2f9acddfa'
    sufficient:
      - {use: in spec, with: {pattern: 'InsufficientStockError'}}
      - {use: in spec, with: {pattern: '(?i)idempotent|no-op|already (been )?(expired|released)'}}
