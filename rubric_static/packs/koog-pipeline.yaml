# A Koog agent that understands, works, checks and repairs, each in its own phase.
version: 1

vars:
  access:
    communication:
      says:
        - ^(ask|say|tell|inform|reply|respond|greet|clarify|chat|talk|speak|notify|prompt|apologi[sz]e)s?\b.*
        - ^(send|show|display|post|present|deliver|offer|share|put|pose)s?( \w+){0,5} (message|question|reply|notification|sms|email|choices|options)s?\b.*
        - ^(send|give|email|text|deliver)s?(( \w+){0,4} (text|update|summary|explanation)\b.*| to (the )?(user|customer|client|caller)$)
        - ^(get|read|await|wait|request|collect|seek)s?( \w+){0,3} (reply|response|answer|clarification|confirmation|consent|approval|input)($| from .*)
        - ^(get|request|obtain|collect|gather|seek)s?( \w+){1,4} from( the)? (user|customer|client|caller|member|subscriber|guest|passenger|patient|shopper|student|tenant|employee|person|\w*holder)$
        - ^(message|text|email|phone|call|contact|consult|remind)s?( the)? (user|customer|client|caller|member|subscriber|guest|passenger|patient|shopper|student|tenant|employee|person|\w*holder)($| (about|and|that|via|with|for|to) .*)
        - ^(confirm|check|verify)s?( \w+){0,5} with( the)? (user|customer|client|caller|member|subscriber|guest|passenger|patient|shopper|student|tenant|employee|person|\w*holder)\b.*
        - ^.* (waits? for|awaits?|returns?|gets?) (an?|the|their) (reply|answer)\b.*
        - ^shows? the \w+ (a|an|the|their) .*
        - ^lets? (the|them)( \w+)? know\b.*
      calls: ^(readln|readln or null|read line|ask|say|tell)\b|^(await|wait for|next) (reply|answer)$
      parameters: ^question$
      includes: read
      sets: \b(human|comm|comms|communications?|chat|talk|dialog|dialogue|conversation|contact|messaging|messenger|interaction|outreach|ask|asking|questions)\b
      hints:
        - ^(send|show|display|print|confirm|request|present|offer|give|explain|wait)s?\b
        - ^(message|text|email|phone|call|ping|contact|reach|consult|interview|remind|warn|thank|announce)(s|es)?\b
        - \b(ask|asks|question|reply|confirm)\b
    write:
      says:
        - ^(create|update|set|delete|remove|add|change|edit|amend|modify|save|write|insert|replace|reset|switch|swap|upgrade|downgrade)s?\b.*
        - ^(cancel|close|reopen|apply|applies|submit|initiate|execute|perform|make|place|move|stop|mark|assign|register)s?\b.*
        - ^(pay|withdraw|reverse|revert|undo|void|waive|adjust|raise|increase|decrease|lower|extend|renew|reimburse|correct|fix)s?\b.*
        - ^(enable|disable|(de|re)?activate|suspend|approve|reject|revoke|grant|(un)?(freeze|block|lock)|re(issue|schedule|book|ship|send))s?\b.*
        - ^checks? ((in|out)($| (a|an|the) .*)|(a|an|the) \w+ (in|out)$)
        - ^.* (and|or) (create|update|delete|remove|cancel|refund|waive|reverse|block|freeze)\b.*
        # These are nouns too, so a longer match, such as `refund status`, overrules them.
        - ^(refund|transfer|dispute|credit|debit|charge|deposit|flag|issue|process)\b
        - ^(refund|transfer|dispute|credit|debit|charge|deposit|flag|issue|process|schedule|book|file|open|ship|order)e?s? (a|an|the|money|funds)\b.*
        - ^(open|file|start|send|post|wire|order|request)s?( \w+){0,2} (dispute|claim|case|ticket|chargeback|refund|money|funds|payment|transfer|replacement)$
      calls:
        - ^(execute update|commit)$
        - ^(save|delete|insert|upsert|persist|update|cancel|withdraw|waive|reverse|pay|(un)?freeze)\b
        - ^(create|remove|issue|block) \w
        - ^(apply )?(refund|transfer|credit|debit)( (\w+ )?(payment|transaction|charge|fee|funds|money))?$
      strings: (?is)^\s*(insert\s+into|delete\s+from|update\s+\S+\s+set)\b
      state: changes
      includes: read
      sets: \b(write|writes|writer|setters|mutat\w+|commands?|actions?|edit\w*|changes?|amend\w*|operations?|ops|modif\w+|updates?|updater|fix|fixes|repairs?|remed\w+|controls?)\b
      hints: ^(send|confirm|request|offer|give|call|return|report|run|test|generate|provide)s?\b
      # An imperative: some verb, then an article. Few verbs mean looking or talking.
      any_verb: '^\w+( up| back| out| off| down)? (a|an|the|this|one|their|all) |^\w+ (up|back|off|down)\b'
    read:
      says:
        - ^(get|list|fetch|find|lookup|look|search|query|queries|read|load|retrieve|view|preview|inspect|describe|count|peek|track)(s|es)?\b
        - ^(check|validate|verify|is|has|show|calculate|compute|estimate|summari[sz]e)s?\b
        - ^(examine|browse|analy[sz]e|diagnose|compare|measure|locate|determine|evaluate|assess)s?\b
        # Any other word before these nouns may be a verb, as in `clear balance`.
        - ^((refund|transfer|dispute|credit|debit|charge|deposit|issue|account|\w+(ment|tion|ing)) )?(balances?|status|state|details|history|info|information|summary|overview|profile|statements?|transactions|limits?|fees|policy|lookup|snapshot|quote|estimate|eligibility|rules|score|usage|tracking)( (of|for|on|by) .*)?$
        - ^(the |all )?(current|recent|latest|last|available|pending)\b
        - ^(returns (the|a|an|all|every)|what|whether|which|who|why|where|when|how (many|much))\b
      strings: (?is)^\s*select\b.*\bfrom\b
      bookkeeping: \b(audit\w*|log|logs|logger|logged|trace\w*|metrics?|telemetry|cache[sd]?|counter|calls|count|transcript)$|^audit\b
      state: keeps
      sets: \b(read|reads|reader|getters|reading|lookups?|look|quer(y|ies)|view\w*|search|[ei]nquir\w+|inspect\w*|info|facts|finder|observ\w+|diagnostics?)\b
      hints:
        - ^(return|report|review|audit|run|test|scan|probe|monitor|pull|obtain|gather|quote|explain|export|download|generate|produce|provide|simulate)s?\b
        # A noun phrase: by its ending, its first word, or what stands where a verb has its object.
        - ^(\w+ )?(\w+(ing|age|tion|ment|ance|ity|ory|[^s]s)|info|summary|profile|state|log|limit|policy|score)$
        - '^(the|a|an|all|every|each|one|past|previous|earlier|upcoming|next|known|total|average|number|active|outstanding|remaining|\w{2,}[^e]ed) '
        - ^\w+ (of|for|on|in|that|which)\b|^\w+ \w+ (of|on file)\b|^\w+s (and|\w+ed|given|made|sent|held|left)\b

  role_names:
    first: \b(understand|identif|triage|classif|intake|diagnos|clarif|gather|investigat|analy[sz])
    work: \b(act|action|apply|execut|perform|resol|solve|fix)(\b|[a-z])
    check: \b(verif|check|critic|review|validat|audit|judge)
    repair: \b(adjust|redo|retry|repair|rework|revis|correct|amend|refin|re ?(apply|run|try|fix))

  # Koog defines no tiers. These follow price and positioning; a model on a border is in two.
  cheap: (?i)(.*\.)?(gpt[-_.\do]*(mini|nano)|(claude[-_.\d]*)?haiku.*|gemini[-_.\d]*flash.*)
  mid: (?i)(.*\.)?(gpt-?4o|gpt-?4[_.]1|gpt-?5[_.\d]*(-?codex.*)?|(claude[-_.\d]*)?sonnet.*|gemini1_5pro.*|gemini[-_]?(2[_.]5|3[_.\d]*)[-_]?flash(_preview)?)
  reasoning: (?i)(.*\.)?(o[134](-?mini|-?pro)?|gpt-?5[_.\d]*(-?pro)?|(claude[-_.\d]*)?opus.*|gemini[-_]?[23][-_.\d]*pro.*)
  only_cheap: (?i)(.*\.)?(gpt[-_.\do]*(mini|nano)|(claude[-_.\d]*)?haiku.*|gemini.*flash-?lite.*)
  only_reasoning: (?i)(.*\.)?(o[13](-?pro)?|gpt-?5[_.\d]*-?pro|(claude[-_.\d]*)?opus.*)
  only_mid: (?i)(.*\.)?(gpt-?4o|gpt-?4[_.]1|(claude[-_.\d]*)?sonnet.*)
  no_reasoning: (?i)(.*\.)?(gpt-?4o|gpt-?4[_.]1|gemini[-_.\d]*flash.*)

  koog_version: 1.0.0

  # Set by `with`, where one check here uses another.
  role: check
  models: '(?i).*openai(models|llm|executor).*|(gpt|o[134]).*'
  client: "*-openai-client"

checks:
  tool-sets-by-access:
    digests: ["c1baa00b6ac85d6e"]
    requires:
      - what: reading and writing in separate tool sets
        sufficient:
          - tool_set: {access: $access, of: read, share: most}
          - tool_set: {access: $access, of: write, share: most}
        # Judges differ on what keeping only the talk apart is worth.
        necessary:
          any:
            - tool_set: {access: $access, of: communication}
            - all:
                - tool_set: {access: $access, of: read, share: most}
                - tool_set: {access: $access, of: write, share: most}
      # Several mixed sets are a split by feature, and not a slip.
      - what: tools split by access, not by feature
        tool_set: {access: $access, share: not all, count: {max: 1}}
    parts:
      # Asking can be worded like looking up, so a second set of reads may be this one.
      - sufficient: {tool_set: {access: $access, of: communication}}
        necessary:
          any:
            - tool_set: {access: $access, of: communication}
            - tool_set: {access: $access, of: read, count: 2}
      - tool_set: {access: $access, of: read}
      - tool_set: {access: $access, of: write}
      - tool_set: {access: $access, share: not all, count: {max: 0}}

  phase-grants:
    digests: ["e5e6cc3b7e7da093"]
    requires:
      - what: phases with tools of their own
        any:
          - node: {is: {kind: [task, verify, subgraph]}}
          # These can keep the tools of each phase apart too.
          - agent: 2
          - agent: {switches_tools: true}
      # Where every phase can write, judges differ on what the other grants are worth.
      - what: a phase that cannot write
        sufficient:
          any:
            - phase: {role: first, names: $role_names, access: $access, withheld: write}
            - phase: {role: check, names: $role_names, access: $access, withheld: write}
    parts:
      - phase: {role: first, names: $role_names, access: $access, granted: [communication, read], withheld: write}
      - phase: {role: work, names: $role_names, access: $access, granted: [read, write], withheld: communication}
      - phase: {role: check, names: $role_names, access: $access, granted: [communication, read], withheld: write}
      - phase: {role: repair, names: $role_names, access: $access, granted: [read, write], withheld: communication}

  described-handoffs:
    digests: ["a663342f64b6d6ca"]
    requires:
      what: typed hand-offs between phases
      any:
        - all: [node: {is: {kind: [task, verify]}}, handoff: {typed: some}]
        - all: [not: {node: {is: {kind: task}}}, class: {modifiers: data, count: 2}]
        - class: {modifiers: data, annotated: LLMDescription}
    parts:
      - {weight: 2, handoff: {typed: all}}
      - {weight: 1, handoff: {annotated: Serializable}}
      - {weight: 2, handoff: {annotated: LLMDescription}}
      - {weight: 3, handoff: {fields_annotated: LLMDescription}}

  typed-phases:
    digests: ["efaf332be00265bd"]
    requires:
      what: phases built with subgraphWithTask
      node: {is: {kind: [task, verify]}}
    parts:
      - phase: {role: first, names: $role_names, kind: task}
      - phase: {role: work, names: $role_names, kind: task}
      - handoff: {typed: all, consistent: true}
      # Where these two are left out, the phases that exist may still all be built as asked.
      - use: built-or-absent
        with: {role: check}
      - use: built-or-absent
        with: {role: repair}

  built-or-absent:
    sufficient:
      phase: {role: $role, names: $role_names, kind: [task, verify]}
    necessary:
      not:
        phase: {role: $role, names: $role_names, kind: llm}

  verify-and-repair-loop:
    digests: ["4e0d1b7055a3a157"]
    requires:
      what: a verifier or a loop
      any:
        - node: {is: {kind: [verify, judge]}}
        - cycle: {through: {kind: task}}
    parts:
      - what: a verifier that is reached
        sufficient: {path: {from: start, to: {kind: verify}}}
        necessary: {node: {is: {kind: [verify, judge]}}}
      - what: finishing on success
        sufficient:
          any:
            - edge: {from: {kind: verify}, to: finish, via: {kind: node}, when: successful, transform: it.input}
            # A retry budget may end the run on the same edge.
            - all:
                - edge: {from: {kind: verify}, to: finish, via: {kind: node}, whenever: successful, transform: it.input}
                - path: {from: {kind: verify}, to: {kind: task}, when: not successful}
        necessary:
          - path: {from: {kind: [verify, judge]}, to: finish, when: successful}
          - not: {edge: {from: {kind: verify}, to: finish, when: successful, transform: it}}
      - what: repairing on failure
        sufficient:
          path: {from: {kind: verify}, to: {role: repair, kind: task}, when: not successful, via: {kind: node}}
        necessary:
          path: {from: {kind: [verify, judge]}, to: {kind: [task, subgraph]}, when: not successful}
      # Bare `it.feedback` behaves the same, but is not what is asked for, so a judge decides.
      - what: passing on non-null feedback
        sufficient:
          edge:
            from: {kind: verify}
            to: {kind: [task, node], input: String}
            via: {kind: node}
            when: not successful
            transform: it.feedback.orEmpty()
        necessary:
          any:
            - edge: {from: {kind: [verify, judge]}, via: {kind: node}, when: not successful, transform: [it.feedback, it.feedback.orEmpty()]}
            - edge: {from: {kind: [verify, judge]}, to: {kind: node}, when: not successful}
      - what: verifying again after a repair
        sufficient:
          - path: {from: {role: repair}, to: {kind: verify}, via: {kind: node}}
          - cycle: {through: {role: repair}}
        necessary:
          cycle: {through: {kind: [task, verify, judge]}}

  model-per-phase:
    digests: ["fba4857f1a8a4fde"]
    requires:
      - what: phases, or several models
        any:
          - node: {is: {kind: [task, verify, subgraph]}}
          - text: {pattern: '(?i)models\.[\w.]+|\b(gpt|claude|gemini|o[134])\b', scope: code_and_strings, count: 2, what: a model's name}
      - {what: different models for different phases, phase_models: 2}
    # Under `any`, a `necessary` is run only where the proof before it does not pass.
    parts:
      - weight: 3
        what: a cheap model for the first phase
        any:
          - phase: {role: first, names: $role_names, model: $cheap}
          - necessary:
              - phase: {role: first, names: $role_names}
              - not: {phase: {role: first, names: $role_names, model: [$only_reasoning, '(?i).*sonnet.*', '.*GPT4o']}}
      - weight: 2
        what: a mid-tier model for the work phase
        any:
          - all:
              - phase: {role: work, names: $role_names, model: $mid}
              # A model on a border counts as the middle only between two others.
              - any:
                  - phase_models: 3
                  - not: {phase: {role: work, names: $role_names, model: [$cheap, $reasoning]}}
          - necessary:
              - phase: {role: work, names: $role_names}
              - not: {phase: {role: work, names: $role_names, model: $only_reasoning}}
              # Three steps up within one cheap family still make a middle.
              - any:
                  - not: {phase: {role: work, names: $role_names, model: $only_cheap}}
                  - all: [phase_models: 3, phase: {role: first, names: $role_names, model: '(?i).*(nano|lite).*'}]
      - weight: 3
        what: a reasoning model for the check phase
        any:
          - phase: {role: check, names: $role_names, model: $reasoning}
          - necessary:
              - phase: {role: check, names: $role_names}
              - not: {phase: {role: check, names: $role_names, model: [$only_cheap, $no_reasoning]}}
              # A middle model that also does the work is no step up.
              - any:
                  - phase_models: 3
                  - not: {phase: {role: check, names: $role_names, model: $only_mid}}
                  - not: {phase: {role: work, names: $role_names, model: $only_mid}}

  gradle-dependencies:
    digests: ["0c80056936a4278f"]
    requires:
      necessary: {dependency: {name: "ai.koog:*", prose: true}}
      sufficient: {dependency: {name: "ai.koog:koog-agents", version: $koog_version, prose: true}}
    parts:
      - dependency: {name: "ai.koog:koog-agents", version: $koog_version, prose: true}
      - {what: no dependency on agents-ext, not: {dependency: "ai.koog:agents-ext"}}
      # The umbrella brings in the first two clients, so judges differ on leaving them out.
      - what: a client for each provider in use
        all:
          - sufficient: {use: client-if-used}
          - sufficient:
              use: client-if-used
              with: {models: '(?i).*anthropic(models|llm|executor).*|(claude|haiku|sonnet|opus).*', client: "*-anthropic-client"}
          - use: client-if-used
            with: {models: '(?i).*google(models|llm|ai).*|gemini.*', client: "*-google-client"}
          - sufficient:
              use: client-if-used
              with: {models: '(?i).*openrouter.*', client: "*-openrouter-client"}
          - sufficient:
              use: client-if-used
              with: {models: '(?i).*deepseekmodels.*', client: "*-deepseek-client"}
          - sufficient:
              use: client-if-used
              with: {models: '(?i).*mistralaimodels.*', client: "*-mistralai-client"}

  client-if-used:
    any:
      - dependency: {name: [$client, prompt-executor-llms-all, koog-agents-additions], prose: true}
      - not: {phase_models: {count: 1, matching: $models}}
      - not: {text: {pattern: $models, language: kotlin, scope: code_and_strings, what: a use of that provider}}
