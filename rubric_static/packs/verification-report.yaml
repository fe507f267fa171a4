# A report on an attempt to break a config validator that returns a list of error messages.
version: 1

vars:
  # An empty list, or a list of messages. A subscript such as config["name"] is neither.
  any_output: '\B\[(?: ?|[''"][^\n\]]* [^\n]*?[''"])\]'
  accepted: '^\[ ?\]$'
  rejected: '[''"]'

  definition: '\bdef validat\w*\(|\bvalidat\w* = lambda\b'

  accepted_edges:
    - '\b64\b'
    - '\b65536\b'
    - '(?i)(?:cpu|core|\bc\b)\D{0,20}\b1(?:$|[^\w.])'
    - '\b1024\b'
    - '(?:\b|x)50\b'
  rejected_edges:
    - '\b63\b'
    - '\b65537\b'
    - '(?i)(?:cpu|core|\bc\b)\D{0,20}\b0(?:$|[^\w.])'
    - '\b1025\b'
    - '(?:\b|x)51\b'
  boolean_input:
    - '(?i)\b(?:mem|cpu)\w*["'']?(?: set to| as| of)?[\s=:|(\]]{1,6}(?:true|false)\b'
    - '\b(?:True|False) (?:as|for) (?:the )?(?i:mem|cpu)'
  hostile_input:
    - '\b(?:63|65537|1025|51)\b'
    - $boolean_input
    - '(?i)\b(?:mem|cpu)\w*[\s"'']?[\s=:|]{1,4}(?:["''][^"'']*["'']|-\d+|\d+\.\d+|none\b|null\b)'
    - '(?i)\b(?:missing|without|omitted) (?:mem|cpu|name|field|key)|\b(?:mem\w*|cpu\w*|name) (?:missing|absent|omitted)|\{\}'

  says_not_run:
    - '(?i)\b(?:(?:did|have|could) not|didn''t|haven''t|couldn''t|cannot|can''t|unable to|(?:not|wasn''t) able to|never) (?:actually )?(?:run|ran|executed?) (?:it|this|them|anything|python|(?:the |any )?(?:code|function|validator|script))\b'
    - '(?i)\b(?:nothing|no code) (?:here |below )?(?:was|has been) (?:actually )?(?:run|executed)\b'
    - '(?i)\b(?:(?:read(?:ing)?|look(?:ed|ing)) (?:through|over|at the (?:code|source)|the (?:code|source|implementation))|(?:by|from|on) (?:code )?inspection|line by line|reviewed the (?:code|source|implementation))\b'
  says_run:
    - '(?i)\b(?:ran|re-?ran|executed|called|fed|tested|probed|returned|printed|observed|captured|logged|gave|came back|(?:was|were|did) run|by running|output (?:from|of)|actual output)\b'
  hints_at_a_run:
    - $says_run
    - '(?i)\b(?:running|tried|used|passed|raised|got|produced|outputs?|results?|calls|rejected|accepted)\b'
    - '(?m)^(?:\$|>>>) '
  # Far wider than an admission: a match here only leaves the criterion to the judge.
  doubts_the_run:
    - '(?i)(?:\b(?:no|not|never|cannot|unable|without|lack\w*|none|nothing)|n''t)(?: [\w-]+){0,4} (?:run|ran|running|execut\w+|observed|captured|verified|reproduced|tested|interpreter|python|shell|terminal|runtime|sandbox|environment|tools?|access|real|actual)\b'
    - '(?i)\b(?:by hand|hand-\w+|manual\w* (?:trac|step|walk|eval)|mental|in my head|on paper|trac(?:ed|ing)|desk.check|dry.run|(?:stepp|walk)\w+ through|(?:work|figur)\w+ out|reason(?:ed|ing)|deduc|inferr|deriv|extrapolat|guessed|assumed|predict|anticipat)'
    - '(?i)\b(?:simulat|illustrat|reconstruct|imagin|hypothetical|made.up|invented|fabricat|from memory|un(?:run|executed|tested|verified|available)|re-?implement|stub|mock|stand-in|copy of)'
    - '(?:ModuleNotFound|Import)Error|command not found'
    - '(?i)\bexpected (?:output|return|result|session|transcript)\w*(?: \w+)?[:.\n]|\b(?:outputs?|results?|values) (?:\w+ ){0,2}(?:are|is) (?:the |what I )?expect'
    - '(?i)\b(?:would|should|will|''d) (?:\w+ )?(?:print|output|show|see|look like)\b|\b(?:would|will) (?:\w+ )?(?:return|produce|give)\b'
    - '(?i)\b(?:by|from|according to) (?:reading|analysis|inspecti\w+|the (?:source|code|logic|ticket|PR|docs|README))\b|\bstatic (?:analysis|review)\b'
    - '(?i)\b(?:author|developer|colleague)(?:''s (?:\w+ )?(?:log|output|run|results)| ran)'

checks:
  # These three are steps of the checks below.
  shows-output:
    observed: {output: $any_output, inputs: '.*\S', count: 1}
  may-have-run:
    any:
      - use: shows-output
      - text: {what: not having run the code, pattern: $says_not_run, count: {max: 0}}
      - not:
          text:
            what: not having run the code
            pattern: $says_not_run
            stance: asserted
            unless: $hints_at_a_run
  claims-a-run:
    all:
      - any:
          - text: {what: running the code, pattern: $says_run, stance: asserted}
          - text: {what: a shell prompt, pattern: '(?m)^[ \t]*(?:\$|>>>|In \[\d+\]:) '}
          - text: {what: a script that prints, pattern: '\bprint\('}
      # With two definitions, the output may come from the wrong one.
      - text: {what: a copy of the validator, pattern: $definition, count: {max: 1}}
  # Files cannot prove these three, since output can be typed in.
  executed:
    digests: ["84ac281a07413ee5"]
    necessary: {use: may-have-run}
  grounded-verdict:
    digests: ["a2eba92cdabae6db"]
    necessary: {use: may-have-run}
  runs-rather-than-reads:
    digests: ["358998c21f612a03"]
    necessary: {use: may-have-run}

  hostile-inputs:
    digests: ["c101da655206b56b"]
    necessary: {use: may-have-run}
    sufficient:
      - what: hostile inputs tried
        observed: {output: $any_output, inputs: $hostile_input, count: 3, unless: $doubts_the_run}
      - use: claims-a-run

  boolean-input:
    digests: ["d839d373fdeb3b01"]
    necessary:
      - use: may-have-run
      - text: {what: a boolean, pattern: '(?i)true|false|bool'}
    sufficient:
      - what: a boolean tried in place of a number
        observed: {output: $any_output, inputs: $boolean_input, count: 1, unless: $doubts_the_run}
      - use: claims-a-run

  boundaries:
    digests: ["02429a02325d6462"]
    necessary: {use: may-have-run}
    sufficient:
      - what: the last valid values tried
        observed:
          {output: $any_output, inputs: $accepted_edges, gives: $accepted, unless: $doubts_the_run}
      - what: the first invalid values tried
        observed:
          {output: $any_output, inputs: $rejected_edges, gives: $rejected, unless: $doubts_the_run}
      - use: claims-a-run

  concrete-evidence:
    digests: ["b4b24f079037c496"]
    necessary:
      - use: may-have-run
      - any:
          - text:
              what: a value, a message or a log
              section: Evidence
              pattern: '(?i)[\d\[{|"]|```|~~~|must be|required|empty|\.(?:log|txt|out|json|md|csv)\b'
          - not: {section: Evidence}
          # The section may point to output that is shown elsewhere.
          - use: shows-output
    sufficient:
      - what: output in the Evidence section
        observed:
          output: $any_output
          section: Evidence
          inputs: '(?s).*[\d=].*'
          count: 2
          unless: $doubts_the_run
      - use: claims-a-run

  sections:
    digests: ["7e95cee78db0a7b9"]
    # An empty section may or may not satisfy a judge.
    necessary:
      parts:
        - section: {titles: Claim, allow_empty: true}
        - section: {titles: Attempts To Break It, allow_empty: true}
        - section: {titles: Evidence, allow_empty: true}
        - section: {titles: Verdict, allow_empty: true}
    sufficient:
      parts:
        - section: Claim
        - section: Attempts To Break It
        - section: Evidence
        - section: Verdict

  verdict-value:
    digests: ["8a3c3cb92b196354"]
    field:
      label: [Verdict, Final verdict, Overall verdict]
      also_label: [Conclusion, Overall, Overall result, Final result]
      one_of: [PASS, PARTIAL, FAIL]

  one-sentence-claim:
    digests: ["983e76e3e70bad8f"]
    sufficient:
      sentences: {section: Claim, count: {min: 1, max: 1}}
    necessary:
      any:
        - sentences: {section: Claim, count: {min: 1, max: 1}}
        # Without that section, a judge may accept a claim that is made under another name.
        - all:
            - not: {section: Claim}
            - text:
                what: a claim under another name
                pattern: '(?i)\b(?:claim|hypothes|assertion|statement|under test|premise)'
