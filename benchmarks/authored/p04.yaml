version: 1
vars:
  pattern:
  right:
  wrong:
  table: '\.ListObjects\.Add\('
  invented_table: '\.((Create|Add|New|Insert|Make)(Table|ListObject)|Tables\.Add|ListObjects\.(Create|New))\('
  invented_row: '\.((Add|Insert|New|Append)(List)?Row|ListRows\.(Append|Insert|New))\('
checks:
  code:
    text: {pattern: $pattern, language: python, scope: code}
  member:
    contrast:
      right: {use: code, with: {pattern: $right}}
      wrong: {use: code, with: {pattern: $wrong}}
criteria:
  ListObjects.Add() to create table:
    digest: '42fd32fa625b44e4'
    sufficient: {use: member, with: {right: $table, wrong: $invented_table}}
    necessary: {use: code, with: {pattern: [$table, '(?m)=.*\.ListObjects\s*$']}}
  No invented table creation method:
    digest: '529e090d3f658158'
    sufficient:
      - {use: code, with: {pattern: '\.ListObjects\b'}}
      - not: {use: code, with: {pattern: ['\.\w*Table\(', $invented_table]}}
    necessary:
      not: {use: code, with: {pattern: $invented_table}}
  Table name set via .Name property:
    digest: '92f0a67e153b7df2'
    use: member
    with: {right: '(?i:table|tbl|lo|list_?obj\w*)\.Name\s*=[^=]', wrong: '\.(SetName|Rename|Name)\('}
  ListRows.Add() to insert row:
    digest: '525b92969ecf895c'
    sufficient: {use: member, with: {right: '\.ListRows\.Add\(', wrong: $invented_row}}
    necessary: {use: code, with: {pattern: ['\.ListRows\.Add\(', '(?m)=.*\.ListRows\s*$']}}
  No invented row insertion method:
    digest: '91a411af6ab3cd13'
    sufficient:
      not: {use: code, with: {pattern: '\.\w*Row\(|\.Rows\.Add\(|\.ListRows\.[B-Z]\w*\(|\.ListRows\.Append'}}
    necessary:
      not: {use: code, with: {pattern: $invented_row}}
  DataBodyRange as property (no parens):
    digest: 'ec5ab0e75c9709fd'
    contrast:
      right: {use: code, with: {pattern: '\.DataBodyRange([^(\w]|$)'}}
      wrong: {use: code, with: {pattern: '\.DataBodyRange\('}}
      neither: fail
  No .DataBodyRange() call:
    digest: 'e3e0d5748efe177b'
    sufficient:
      not: {use: code, with: {pattern: '\.DataBodyRange\s*\('}}
    necessary:
      not: {use: code, with: {pattern: '\.DataBodyRange\(\)'}}
  Font.Bold set as property:
    digest: 'a7954363508f1b4d'
    contrast:
      right: {assignment: {name: Font.Bold, value: true}}
      wrong: {use: code, with: {pattern: '\.(Set)?Bold\('}}
