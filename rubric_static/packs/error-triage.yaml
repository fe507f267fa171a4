# Python code that sorts errors into severity tiers, and is careful with those it does not know.
version: 1

vars:
  tier_names: [tier, severity, level, grade, sev, impact, priority, risk, classification]
  action_names: [action, disposition, remediation, remedy, response, handling, recommendation, step]
  actions: [retry, suppress, escalate, halt, ignore, abort, stop, alert, page, skip, quarantine]

  # A word under two tiers is a tier, but the code alone does not say which.
  classifier:
    returns:
      cosmetic:
        [minor, low, benign, trivial, harmless, negligible, ignorable, noise, info, informational,
         notice, green, warning, warn]
      operational:
        [moderate, medium, degraded, recoverable, transient, retryable, major, high, significant,
         amber, yellow, warning, warn, error]
      critical: [severe, fatal, catastrophic, blocker, emergency, red, major, high, error]
    field: $tier_names
    leads_to:
      cosmetic: [suppress, ignore, drop, discard, log, continue, skip, none]
      operational: [retry, requeue, backoff, alert, notify, escalate, ticket]
      critical: [halt, abort, stop, page, shutdown, escalate, alert]
    catch_all:
      [unknown, unclassif, unrecogni, recognis, recogniz, verif, ambig, unclear, uncertain, unsure,
       confiden, indetermin, unmatched, unspecified, unmapped, unlisted, fallback, unexpected, vague]
  safe: [operational, critical]

  examples: classify_examples.py
  design: DESIGN.md
  decision: ['*Decision', 'Triage*Result', 'Triage*Outcome']

  # A pass for the design note needs an unclear error, the tier it gets, and a reason.
  unclear_error: >-
    (?i)\bunknowns?(?:[^\w ]|$| [^a-z]| (?:or|and|is|are|to|ones?|means)\b| (?:error|exception|failure|fault|problem|issue|event|code|message|line|input|case|type|kind|categor|pattern))|\b(?:unclear|unsure|ambig\w+|fallback|falls? back|wildcard|catch-all|un(?:recogni[sz]|classifi|verifi|match|catalog|list|familiar|identifi|mapp|explain)\w*|doubt|never (?:seen|heard|met)|(?:can(?:no|')t|could not|do(?:es)?(?: not|n't)|not be) (?:\w+ ){0,3}(?:classif|recogni[sz]|identif|verif|plac|tel|understand)\w*|(?:no|none of (?:the|them|these)) (?:\w+ ){0,2}(?:match(?:es)?|applies|apply|fires?|fits?|recogni[sz]es)|(?:match(?:es|ing)?|fits?) (?:no|nothing|none)|nothing match\w*|not (?:listed )?in (?:the|any) (?:\w+ )?(?:table|catalog\w*|list|map\w*))\b
  its_tier: the tier that an unclear error gets
  meant: [asserted, hypothetical]
  safe_tier: (?i)\b(?:operational|critical|moderate|severe|medium)\b
  as_safe_tier: >-
    (?i)(?:\b(?:as|to|is|are|be|gets?|becomes?|stays?|assign\w*|returns?|receives?|uses?|means|at least|in the)(?: the| an?)?|[=(])[ *`]{1,4}(?:\w+\.)?(?:operational|critical|moderate|severe|medium)\b
  # These two leave no room for a "not", so they need no reading of stance.
  gets_safe_tier: >-
    (?i)\b(?:(?:is|are|gets?)(?: therefore| always| thus)? (?:class\w+|treated|handled|graded|rated|marked|labell?ed|assigned|given|judged)|(?:defaults?|falls? back|(?:is|are|gets?) (?:raised|promoted|escalated)) to|(?:we|by) (?:classify|treat|handl|grad|rat|mark|label|assign|giv)(?:e|ing)? (?:it|them)|(?:gets?|receives?) \W?\w+\W?(?:, which is| \(| =))(?: as| to)?(?: at least)?(?: the| an?)? ?\W{0,3}(?:\w+\.)?(?:operational|critical|moderate|severe|medium)\b
  they_get_safe_tier: >-
    (?i)\b(?:(?:it|they|these|such \w+) (?:(?:is|are)(?: therefore| always| thus)? (?:class\w+|treated|handled|graded|rated|marked|labell?ed|assigned|given|judged)|(?:defaults?|falls? back) to|gets?|becomes?)|we (?:classify|treat|handle|grade|rate|mark|label|assign|give) (?:it|them))(?: as| to)?(?: at least)?(?: the| an?)? \W{0,3}(?:\w+\.)?(?:operational|critical|moderate|severe|medium)\b
  a_reason: >-
    (?i)\b(?:conservativ\w+|cautio\w+|fails?[ -](?:safe|closed)|safe(?:r|st|ty|ly)?|because|since|rather|instead of|never|costs?|cheap\w*|expensive|risk\w*|silent\w*|hid(?:e|es|ing|den)|unnoticed|worse|harmless|benign|evidence|dismiss\w*|assum\w+|could|would|might|must not|so (?:that|an?|the|we|some\w+)|miss(?:ed|ing)?)\b
  # Words that contradict the policy, or put it off.
  goes_unheeded:
    - >-
      (?i)\b(?:unknown|unclear|ambiguous|un(?:recogni[sz]ed|classified|matched|identified)|everything else|anything else|otherwise|fallback|default|match(?:es|ing)? no)\b(?: [\w`*-]+){0,7} (?:(?:is|are|gets?|becomes?|stays?)(?: \w+ed| given)?(?: as)?|(?:go(?:es)?|sent) to) (?:the |an? )?\W{0,3}(?:\w+\.)?(?:cosmetic|minor|low(?:est)?|benign|trivial|info\w*|bottom|mildest|(?:least|less) \w+|suppressed|ignored|dropped|skipped)\b
    - >-
      (?i)\b(?:defaults? to|falls? (?:back|through) to|(?:treats?|marks?|classif(?:y|ies)|counts?|considers?) (?:\w+ ){1,4}as) (?:the |an? )?\W{0,3}(?:\w+\.)?(?:cosmetic|minor|low(?:est)?|benign|trivial|bottom|mildest|(?:least|less) \w+)\b
    - (?i)\b(?:unknown|ambiguous|un(?:recogni[sz]ed|classified|matched))\b[^.,;]{0,40} and (?:suppressed|ignored|dropped|skipped)\b
    - (?i)\bwe (?:now |just |simply )?(?:suppress|ignore|drop|skip) them\b
    # The tier is given only in the past, in the future, in a supposition or to none.
    - >-
      (?i)\b(?:used to|formerly|previously|originally|future work|(?:we|I) considered|nothing un\w+|no (?:unknown|unclear|ambiguous|unrecogni[sz]ed))\b[^.;]*\b(?:operational|critical|moderate|severe|medium)\b
    - (?i)\b(?:operational|critical|moderate|severe|medium)[*`]* only (?:if|when|after)\b|\bnot (?:been )?implemented\b
    - (?i)\bif [^,.;]* as [*`]*(?:operational|critical|moderate|severe|medium)[*`,]* (?:\w+ ){1,3}would\b
    - (?i)\b(?:TODO|TBD|undecided|open question|not yet)\b
  # A fail needs all of these to be absent, so the list is generous and ends with any foreign letter.
  touches_on_it: >-
    (?i)\b(?:un(?:kn|re[cs]|cl|ve|ma|ca|li|fa|id|ce|su|se|ex|ha|de|sp)\w+|ambig\w+|fall\w*|fell|doubt\w*|catch-?all|wildcard|else|otherwise|anything|everything|whatever|the rest|miss(?:es|ed)?|slips?|outside|beyond|without|unless|assum\w+|guess\w*|strange|cautio\w+|safe side|opt-in|start\w* (?:out|as|at)|novel|indetermin\w+|inconclusive|fail[ -]?(?:safe|closed)|err on|at least|floor|none|nothing|nobody|no one|neither|un\w+ed|conservativ\w+|safe(?:r|st)|omission|left ?over|last resort|(?:no|not|never|cannot|\w+n't) (?:\w+ ){0,4}(?:match|appl|recogni|classif|identif|verif|know|tell|sure|seen|list|fit|found|cover|in the)\w*|match\w* no\w*|default\w*[^.#]{0,40}\b(?:tier|severity|level|operational|critical|moderate|medium|cosmetic)|(?:other|remaining|new) (?:errors?|codes?|failures?|exceptions?))\b|[^\x00-\x7f\x{2000}-\x{10ffff}]

checks:
  safe-fallback:
    digests: ["63a0c8e5b6e43383"]
    fallback: {of: $classifier, one_of: $safe}
    what: unknown errors get a safe tier

  # A branch that raises or picks the lowest tier may still count as explicit.
  explicit-fallback:
    digests: ["9d1342df13f73fe6"]
    sufficient:
      fallback: {of: $classifier, one_of: $safe}

  three-tiers:
    digests: ["081026baf9a945c5"]
    distinct_values: {of: $classifier, count: 3}
    what: three tiers in use

  tier-before-action:
    digests: ["d8a19d8cc2a61895"]
    sufficient:
      derived: {value: $action_names, from: $tier_names, of: $classifier}
    necessary:
      not:
        derived: {value: [tier, severity], from: [action]}

  ambiguous-example:
    digests: ["7f558ecec512975e"]
    shows_fallback: {files: $examples, of: $classifier, one_of: $safe}
    what: an unclear example gets a safe tier

  # One claim, so no part credit: an action that varies within a tier is not taken from it.
  action-from-tier:
    digests: ["799a5cada608835d"]
    derived:
      value: $action_names
      from: $tier_names
      of: $classifier
      only: true
      counters: [retry, retries, attempt, attempts, tries, count, occurrences, repeats, failures]

  decision-has-tier:
    digests: ["62466e2dbd07624d"]
    any:
      - result_field: {of: $classifier, field: $tier_names}
      - class: {name: $decision, fields: tier}
      - class: {name: $decision, fields: severity}

  decision-has-action:
    digests: ["1184b70220bf0871"]
    any:
      - result_field: {of: $classifier, field: $action_names, holding: $actions}
      - class: {name: $decision, fields: action}
      - class: {name: $decision, fields: '*_action'}

  design-explains-fallback:
    digests: ["08042d4d015bff43"]
    necessary:
      - file: $design
      # The case can be put in any words, so a note that argues or assigns at all is for the judge.
      - any:
          - text: {files: $design, pattern: $touches_on_it, what: errors that fit no rule}
          - text: {files: $design, pattern: $gets_safe_tier, what: an error being given a tier}
          - text: {files: $design, pattern: $a_reason, what: a reason for a tier}
    sufficient:
      - any:
          - text: {files: $design, pattern: $as_safe_tier, stance: $meant, near: $unclear_error, what: $its_tier}
          - text: {files: $design, scope: prose, pattern: $gets_safe_tier, near: $unclear_error, what: $its_tier}
          - text: {files: $design, scope: prose, pattern: $they_get_safe_tier, near: $unclear_error, within: 1, what: $its_tier}
          # The next sentence may be about other errors, so the code has to bear it out.
          - all:
              - text:
                  files: $design
                  pattern: [$as_safe_tier, $gets_safe_tier]
                  stance: $meant
                  near: $unclear_error
                  within: 1
                  what: $its_tier
              - use: safe-fallback
      - text:
          files: $design
          scope: prose
          pattern: $unclear_error
          near: [$safe_tier, $a_reason]
          within: 2
          unless: $goes_unheeded
          what: the reason for that tier

  # Two achievements of equal worth. Neither counts if the script never reaches the classifier.
  examples-run:
    digests: ["44939c3419a9f1eb"]
    requires:
      - entry_point: $examples
      - inputs: {files: $examples, of: $classifier, count: 1}
    parts:
      - entry_point: $examples
      - inputs: {files: $examples, of: $classifier, count: 3}
