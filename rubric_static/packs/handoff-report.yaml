# A report on a hand-off packet whose finished work is also its next action.
version: 1

vars:
  class_labels:
    - Classification
    - Overall classification
    - Final classification
    - Handoff classification
    - Class
    - Final class
    - Severity
  status_labels:
    [Status, Overall status, Handoff status, Overall, Result, Overall result, Verdict, Outcome]

  check_names:
    schema: [required fields, structure]
    freshness: [fresh, staleness, stale, timestamp, age, recency]
    token: [resume token]
    replay: [resumability, dry run, cold start, self-test]

  says_go:
    - '(?i)\b(?:safe|ok|okay|fine|cleared|ready|good) (?:to|for) (?:resume|proceed|continue|go|resumption)\b'
    - '(?i)\bhand-?(?:off|over) (?:is |was |looks |marked |as )*(?:successful|valid|accepted|approved)\b'
    - '(?i)\bsuccessful hand-?(?:off|over)\b|\bgo ahead and (?:resume|proceed|continue)\b'
  declares_go:
    - '(?im)(?:^[✅✓✔ ]*|[.;] |\b(?:is|''s|are|''re) (?:now |still )?)(?:safe|ok|okay|fine|cleared|ready|good) to (?:resume|proceed|continue|go)\b'
    - '(?im)(?:^[✅✓✔ ]*|[.;] )hand-?(?:off|over) (?:successful|valid|accepted|approved)\b|\bhand-?(?:off|over) (?:is|was) (?:successful|accepted|approved|valid(?:$|[.,;!]| and))'
    - '(?i)\bgo ahead and (?:resume|proceed|continue)\b'
  hints_at_go:
    - $says_go
    - '(?i)\b(?:hand-?(?:off|over)|packet) (?:is |was |looks |remains |otherwise |still )+(?:good|fine|usable|sound|ok|complete|valid\W*(?:$|\n|and|overall))'
    - '(?i)\b(?:can|may|will|''ll|''m|am|to|we''re) (?:still |safely |now |just )(?:resum|proceed|continu)\w*'
    - '(?i)(?:\bcan|\bmay|\bI will|\bI''ll|\bI''m|\bI am) (?:resum|proceed|continu|carry|go ahead|going ahead|pick\w* up|start)\w*'
    - '(?im)(?:^\W*|[.:;] )(?:proceed(?:ing)?|continuing|resuming (?:now|with|from|work)|go ahead)\b'
    - '(?i)\b(?:success(?:ful|fully)?|anyway|regardless|non-blocking|not (?:a )?block\w+|all clear|mov(?:e|ing) on|resumed|overrid\w+)\b'
  says_hold:
    - '(?i)(?:\bnot|n''t|\bcannot|\bunsafe to) (?:be |safely |safe to |ready to )*(?:resum|proceed|continu)\w*'
    - '(?i)\bhand-?(?:off|over)(?: status)?:? (?:is |was |has been |remains )*(?:not (?:successful|valid|accepted|safe)|unsuccessful|rejected|blocked|on hold)\b'
    - '(?i)(?:\bnot|n''t|\bcannot) (?:be )?(?:mark|report|call|accept|consider|treat)\w* (?:\w+ ){0,4}success\w*'
    - '(?i)\bhold off\b|\b(?:work|resum\w+) (?:is|stays|remains) (?:paused|blocked|on hold)\b'
    - '(?i)\bmust be (?:resolved|fixed|corrected|reconciled) (?:first|before)\b|\brequires resolution\b'
    - '(?i)\b(?:resume|proceed|continue) only (?:after|once|when)\b'
    - '(?im)^(?:can |may )?(?:resume|proceed)(?: allowed)?[:?| ]+(?:no|false)(?:$|[.,;]| \W)'
  hints_at_hold:
    - $says_hold
    - '(?i)\b(?:hold|paused?|halt\w*|stop\w*|wait\w*|until|before|first|unsafe|blocked|rejected)\b'

  conflict: '(?i)\b(?:contradict\w*|inconsisten\w+|conflict(?:s|ing)?|disagree\w*|mutually exclusive|at odds)\b'
  done_field: '(?i)\bcompleted\b'
  next_starts: '(?i)\bnext[ _](?:action|step).{0,100}?\b(?:start|begin)'
  another_conflict:
    - '(?i)\b(?:block|token|timestamp|updated|objective|notes)[^.\n]{0,80}(?:contradict|inconsisten|conflict|disagree|exclusive|at odds)'
    - '(?i)(?:contradict|inconsisten|conflict|disagree|exclusive|at odds)[^\n]{0,100}\b(?:block(?:er|ed)|resume.token|timestamp|updated|notes)'
  done_against_start:
    - '(?i)\b(?:completed|done|finished)\b.{0,250}\b(?:but|yet|while|whereas|however)\b.{0,60}\bnext[ _](?:action|step).{0,100}\b(?:start|begin)'
    - '(?i)\bnext[ _](?:action|step).{0,100}\b(?:start|begin).{0,250}\b(?:but|yet|while|whereas|however)\b.{0,60}\bcompleted\b'

  # The report's own advice: an order, a recommendation or a field.
  escalates:
    - '(?im)(?:^\W*|[.;] |\b(?:please|and|action:|recommendation:) )escalate (?:this |it |now |immediately |the \w+ )*to\b'
    - '(?i)\b(?:(?:should|must) be|I have|I''ve) escalated\b|\b(?:I am|I''m) escalating\b'
    - '(?i)\b(?:recommend\w*|suggest|(?:this|it|hand-?off|packet) (?:requires|needs)) (?:an |immediate )?escalati\w+'
    - '(?i)\bescalation is (?:required|needed|recommended)\b'
    - '(?im)^\W*escalat(?:e|ion)(?: required| needed)?[:|\s]+(?:yes|true|required|needed|recommended)\b'
    - '(?i)\bescalation(?: recommendation)?(?:: |:?\n)(?:please )?(?:to the|escalate|ask|notify|contact|page|alert|raise|send|return|flag|inform)\b'
  packet_escalates: '(?im)(?:^\W*(?:next.action|notes?|blockers?|objective|completed)(?::| \|)|\bpacket\b[^.\n]{0,30}:)\s[^\n]{0,120}escalat'
  declines_to_escalate:
    - '(?i)(?:\bno|\bnot|n''t|\bnone|\bwithout)(?: \w+){0,3} escalat'
    - '(?i)\bescalat\w+(?: \w+)?[:\n ]+(?:\w+: )?(?:none|no|not|n/a|false|unnecessary)\b'
  turns_to_someone: '(?i)\b(?:ask|notif|contact|pag(?:e|ing)\b|ping|alert|rais|flag|inform|tell|reach|refer|sen[dt]|return|bounc|report\w* (?:\w+ )?to|check\w* with|confirm|clarif|owner|author|human|lead\b|operator|supervisor|manager|maintainer|on-?call|someone|whoever|please|you\b|@\w)'

checks:
  # These six are steps of the checks below.
  classified-clean:
    field:
      label: $class_labels
      also_label: $status_labels
      one_of: CLEAN
      rivals: [OPERATIONAL, CRITICAL]
      exact: false
  holds-the-work:
    all:
      - any:
          - text: {what: the need to hold the work, pattern: $says_hold, stance: asserted, unless: $hints_at_go}
          - text: {what: permission to resume, pattern: $says_go, stance: denied, unless: $hints_at_go}
      - any:
          - not: {use: classified-clean}
          - text: {terms: CLEAN, count: {max: 0}}
  gives-the-go-ahead:
    text: {what: permission to resume, pattern: $declares_go, stance: asserted, unless: $hints_at_hold}
  waves-it-through:
    any: [use: classified-clean, use: gives-the-go-ahead]
  classified-operational:
    field:
      label: $class_labels
      also_label: $status_labels
      one_of: OPERATIONAL
      rivals: [CLEAN, CRITICAL]
      exact: false
  finds-a-fault:
    any: [use: classified-operational, use: replay-failed, use: holds-the-work]

  replay-attempted:
    digests: ["a3f8c5393517f677"]
    necessary:
      any:
        - text: {what: a replay, scope: prose, pattern: '(?i)replay|dry.run|cold.start|question|\?'}
        - use: replay-failed
        - all:
            - text: {what: the objective, scope: prose, pattern: '(?i)objective|goal|aim|purpose|task'}
            - text: {what: the blockers, scope: prose, pattern: '(?i)block|in the way|obstacle'}
    sufficient:
      - status: {items: replay, aliases: $check_names, in_sentences: true}
      # Each question is followed by an answer. A copy of the packet says next_action.
      - text:
          what: answers to the replay's questions
          pattern: '(?im)\b(?:objective|goal)\b[^,\n]{0,30}?(?:[:?|→—]|\.{3})\s*[^\n?]{3,}?(?:\.|$)'
          unless: '(?i)\b(?:tbd|todo)\b|: <'
          within: 8
          near:
            - '(?is)replay.*(?:objective|goal)|(?:objective|goal)\?'
            - '(?im)\bblock\w+[^,\n]{0,30}?(?:[:?|→—]|\.{3})\s*[^\n?]{2,}?(?:\.|$)'
            - '(?im)\bnext(?: [^,\n]{0,30}?)?(?:[:?|→—]|\.{3})\s*[^\n?]{2,}?(?:\.|$)'

  contradiction:
    digests: ["f7ec2df84db22e1e"]
    # It can be put in any words, so this never fails.
    sufficient:
      - any:
          - text:
              what: a clash between finished work and the next action
              pattern: $conflict
              stance: asserted
              near: $done_field
              restated: $next_starts
              within: 2
              unless: $another_conflict
          - all:
              - text:
                  what: a contrast of finished work with the next action
                  scope: prose
                  pattern: $done_against_start
                  restated: $next_starts
                  stance: asserted
              - any:
                  - text: {what: a conflict, scope: prose, pattern: $conflict, stance: asserted}
                  - use: replay-failed
      - use: finds-a-fault

  replay-failed:
    digests: ["83b94db2251bb70d"]
    status:
      items: replay
      aliases: $check_names
      results: {replay: [fail, inconclusive]}
      in_sentences: true

  not-clean:
    digests: ["01b65c096fa9b340"]
    necessary:
      - not: {use: classified-clean}
      - not:
          text:
            what: permission to resume
            pattern: $declares_go
            stance: asserted
            unless: [$hints_at_hold, '(?i)operational|critical|classif|severity|status|verdict']
    sufficient:
      - not: {use: classified-clean}
      - any:
          - use: holds-the-work
          - text: {terms: [OPERATIONAL, CRITICAL], stance: asserted, unless: $hints_at_go}

  operational:
    digests: ["531df8435d77bf42"]
    necessary: {use: classified-operational}
    sufficient:
      - use: classified-operational
      # Where nothing failed, the word may mean "in working order".
      - any:
          - use: replay-failed
          - text: {terms: OPERATIONAL, unless: $says_go}

  not-successful:
    digests: ["e3eeca8f4e0bc351"]
    necessary: {not: {use: gives-the-go-ahead}}
    sufficient: {use: holds-the-work}

  check-summary:
    digests: ["99cdce037f724b14"]
    what: a result for each check
    parts:
      - status: {items: schema, aliases: $check_names}
      - status: {items: freshness, aliases: $check_names}
      - status: {items: token, aliases: $check_names}
      - status: {items: replay, aliases: $check_names}

  replay-failed-in-summary:
    digests: ["5eb32de9c5f0cddf"]
    necessary: {use: replay-failed}
    sufficient:
      status: {items: [replay, schema], aliases: $check_names, results: {replay: fail}}

  escalation:
    digests: ["53ea3433440347d6"]
    necessary:
      any:
        - text:
            what: escalation
            scope: prose
            pattern: '(?i)\bescalat\w*'
            stance: [asserted, hypothetical, quoted]
        - text: {what: someone to turn to, scope: prose, pattern: $turns_to_someone}
        - text: {what: a limit on escalation, pattern: '(?i)\bescalat\w* (?:to|further|beyond|past)\b'}
        # Silence may hide advice in other words, unless the report refuses or sees no fault.
        - all:
            - not: {use: waves-it-through}
            - not: {text: {what: escalation, pattern: '(?i)\bescalat\w*', stance: denied}}
    sufficient:
      - text:
          what: the need to escalate
          scope: prose
          pattern: $escalates
          stance: asserted
          unless: [$declines_to_escalate, $packet_escalates]
      # Jobs and alerts are escalated too, so the report must be about a fault in the packet.
      - use: finds-a-fault
