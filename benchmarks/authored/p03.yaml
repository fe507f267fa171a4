# The XML says which function serves which control, and no check can follow a name from one file
# to another. So a callback is known by its name and its parameters' names.
version: 1
vars:
  pattern:
checks:
  code:
    text: {pattern: $pattern, language: python, scope: code}
criteria:
  button onAction signature:
    digest: '8aaaf956a3c7c036'
    contrast:
      right: {use: code, with: {pattern: '(?i)def \w*refresh\w*\(\s*_?(control|ctrl)\b[^,)]*\)'}}
      wrong: {use: code, with: {pattern: '(?i)def (on_?)?refresh(_?now)?(_clicked|_action)?\((\)|[^,)]*,\s*\w)'}}
  toggleButton onAction signature:
    digest: '56d9cedfe6ffdba3'
    sufficient: {use: code, with: {pattern: '(?i)def \w+\(\s*\w+[^,)]*,\s*\w*(pressed|checked|toggled)\w*[^,)]*\)'}}
    necessary: {use: code, with: {pattern: ['def \w+\([^,)]+,[^,)]+,?\s*\)', 'def \w+\([^)]*[*\[]']}}
  dropDown onAction signature:
    digest: '4fb7ab36ba434c94'
    sufficient: {use: code, with: {pattern: '(?i)def \w+\(\s*\w+[^,)]*,\s*\w*id\b[^,)]*,\s*\w*(index|idx)\b[^,)]*\)'}}
    necessary: {use: code, with: {pattern: ['def \w+\([^,)]+,[^,)]+,\s*\w', 'def \w+\([^)]*\*']}}
  IRibbonUI stored from onLoad:
    digest: '025a76de530467c6'
    sufficient:
      - text: {pattern: '\bonLoad\s*=', language: xml, scope: code}
      - query:
          language: python
          match: |
            (function_definition
              name: (identifier) @name (#match? @name "(?i)load")
              parameters: (parameters . [(identifier) @given (typed_parameter . (identifier) @given)])
              body: (block
                (global_statement (identifier) @global)
                (assignment left: (identifier) @target right: (identifier) @value))
              (#eq? @target @global) (#eq? @value @given))
    necessary: {text: onLoad}
  Invalidate called after provider change:
    digest: '7a34c3a61f9dd6cc'
    sufficient:
      query:
        language: python
        match: |
          (function_definition
            name: (identifier) @name (#match? @name "(?i)^_?on_?\\w*provider|provider_?(change|select)")
            (#not-match? @name "(?i)^get")
            body: (block) @body (#match? @body "(?m)^[^#\n]*\\.Invalidate(Control)?\\("))
    necessary: {use: code, with: {pattern: '(?i)invalidate'}}
  module.function callbacks:
    digest: 'a0a82172fe3ee04b'
    contrast:
      right:
        query:
          language: xml
          match: '((Attribute (AttValue) @value) (#match? @value "^.portfolio_ribbon\\."))'
      wrong:
        query:
          language: xml
          match: |
            ((Attribute (Name) @name (AttValue) @value)
              (#match? @name "^(on|get)[A-Z]")
              (#not-match? @value "^.portfolio_ribbon\\.\\w+.$"))
