# A Koog agent that understands, works, checks and repairs, each in its own phase.
version: 1

vars:
  asks: >-
    ^(ask|asks|say|says|tell|tells|inform|informs|reply|replies|respond|responds|greet|greets|clarify|chat|talk|speak|notify|notifies|prompt|prompts|explain|apologi[sz]e)\b
  addresses: >-
    ^(send|sends|show|shows|display|displays|post|posts|present|presents|deliver|request|requests|get|gets|read|await|awaits|wait|waits|receive|collect|offer|offers|share|give|put|pose)(
    \w+){0,3} (message|messages|question|questions|reply|answer|clarification|confirmation|consent|choices?|options|(user|customer) (input|response))\b
  to_a_person: >-
    ^(message|messages|text|email|contact|(confirm|confirms|check|checks|verify)( \w+){0,5} with|(send|sends|show|shows|write|request|requests)( \w+){0,5}
    (to|from)|update)( the)? (user|customer|client|caller|cardholder|member|person)\b(?:$| about| that| for| and| in| via| before)
  looks: >-
    ^(get|gets|list|lists|fetch|fetches|find|finds|lookup|look|looks|search|searches|query|queries|read|reads|load|loads|retrieve|retrieves|view|views|inspect|inspects|describe|describes|count|counts|peek|check|checks|is|has|show|shows|calculate|compute|summari[sz]e)\b
  names_data: >-
    ^(the |an? )?(\w+ )?(balances?|status|state|details|history|info|information|summary|overview|profile|statements?|transactions|limits|policy|lookup|snapshot)(
    (of|for|on|by) .*)?$
  recent_data: ^(the |all )?(current|recent|latest|last|available|pending|every|all)\b
  changes: >-
    ^(create|creates|update|updates|set|sets|delete|deletes|remove|removes|add|adds|change|changes|edit|modify|save|write|insert|cancel|cancels|close|closes|reopen|reset|resets|apply|applies|submit|submits|issue|issues|initiate|initiates|execute|executes|perform|process|processes|make|place|move|moves|pay|pays|deposit|withdraw|reverse|reverses|revert|undo|void|waive|waives|adjust|adjusts|replace|reissue|raise|raises|increase|decrease|lower|enable|disable|activate|deactivate|suspend|approve|reject|revoke|grant|assign|escalate|resolve|mark|stop|reschedule|register|(un)?(freeze|block|lock)s?)(
    \w+)*
  changes_or_names: ^(refund|refunds|transfer|transfers|dispute|credit|credits|debit|charge|flag|schedule|book)\b
  opens: >-
    ^(open|opens|file|files|start|starts|send|sends|order|orders|request|requests|report|lodge)(
    \w+){0,2} (dispute|claim|case|ticket|chargeback|refund|money|funds|payment|transfer|card)$
  access:
    communication:
      says: [$asks, $addresses, $to_a_person]
      calls: ^(readln|readln or null|read line|ask|say|tell)\b
      includes: [read]
    read:
      says: [$looks, $names_data, $recent_data]
      strings: (?is)^\s*select\b.*\bfrom\b
      state: keeps
    write:
      says: [$changes, $changes_or_names, $opens]
      calls: >-
        ^(execute update|commit|(save|delete|insert|upsert|persist|update|cancel|withdraw|deposit|waive|(un)?freeze)\b.*|(issue
        |create |apply )?(refund|transfer|credit|debit)|(open|file) dispute)$
      strings: (?is)^\s*(insert\s+into|delete\s+from|update\s+\S+\s+set)\b
      state: changes
      includes: [read]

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
  no_reasoning: (?i)(.*\.)?(gpt-?4o|gpt-?4[_.]1|gemini[-_.\d]*flash.*)

  koog_version: 1.0.0

  # Set by `with`, where one check here uses another.
  role: check
  models: OpenAIModels
  client: "*-openai-client"

checks:
  tool-sets-by-access:
    digests: ["c1baa00b6ac85d6e"]
    requires:
      - tool_set: {access: $access, of: read, share: most}
      - tool_set: {access: $access, of: write, share: most}
      # Several mixed sets are a split by feature, and not a slip.
      - tool_set: {access: $access, share: not all, count: {max: 1}}
    parts:
      - tool_set: {access: $access, of: communication}
      - tool_set: {access: $access, of: read}
      - tool_set: {access: $access, of: write}
      - tool_set: {access: $access, share: not all, count: {max: 0}}

  phase-grants:
    digests: ["e5e6cc3b7e7da093"]
    requires:
      any:
        - node: {is: {kind: [task, verify, subgraph]}}
        # Separate agents can keep their tools apart too.
        - call: {name: [AIAgent, ToolRegistry], count: 3}
    parts:
      - phase: {role: first, names: $role_names, access: $access, granted: [communication, read], withheld: write}
      - phase: {role: work, names: $role_names, access: $access, granted: [read, write], withheld: communication}
      - phase: {role: check, names: $role_names, access: $access, granted: [communication, read], withheld: write}
      - phase: {role: repair, names: $role_names, access: $access, granted: [read, write], withheld: communication}

  described-handoffs:
    digests: ["a663342f64b6d6ca"]
    requires:
      any:
        - all: [node: {is: {kind: [task, verify]}}, handoff: {typed: some}]
        - class: {modifiers: data, annotated: Serializable}
        - class: {modifiers: data, annotated: LLMDescription}
    parts:
      - {weight: 2, handoff: {typed: all}}
      - {weight: 1, handoff: {annotated: Serializable}}
      - {weight: 2, handoff: {annotated: LLMDescription}}
      - {weight: 3, handoff: {fields_annotated: LLMDescription}}

  typed-phases:
    digests: ["efaf332be00265bd"]
    requires:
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
      any:
        - node: {is: {kind: [verify, judge]}}
        - cycle: {through: {kind: task}}
    parts:
      - sufficient: {node: {is: {kind: verify}}}
        necessary: {node: {is: {kind: [verify, judge]}}}
      - sufficient:
          edge: {from: {kind: verify}, to: finish, when: successful, transform: it.input}
        necessary:
          - path: {from: {kind: [verify, judge]}, to: finish, when: successful}
          - not: {edge: {from: {kind: verify}, to: finish, when: successful, transform: it}}
      - sufficient:
          edge: {from: {kind: verify}, to: {role: repair, kind: task}, when: not successful}
        necessary:
          path: {from: {kind: [verify, judge]}, to: {kind: [task, subgraph]}, when: not successful}
      # Bare `it.feedback` behaves the same, but is not what is asked for, so a judge decides.
      - sufficient:
          edge:
            from: {kind: verify}
            to: {kind: task, input: String}
            when: not successful
            transform: it.feedback.orEmpty()
        necessary:
          any:
            - edge: {from: {kind: [verify, judge]}, when: not successful, transform: [it.feedback, it.feedback.orEmpty()]}
            - edge: {from: {kind: [verify, judge]}, to: {kind: node}, when: not successful}
      - sufficient:
          path: {from: {role: repair}, to: {kind: verify}, via: {kind: node}}
        necessary:
          cycle: {through: {kind: [task, verify, judge]}}

  model-per-phase:
    digests: ["fba4857f1a8a4fde"]
    requires:
      - any:
          - node: {is: {kind: [task, verify, subgraph]}}
          - text: {pattern: '(?i)models\.[\w.]+|\b(gpt|claude|gemini|o[134])\b', scope: code_and_strings, count: 2}
      - phase_models: 2
    parts:
      - weight: 3
        sufficient: {phase: {role: first, names: $role_names, model: $cheap}}
        necessary:
          - phase: {role: first, names: $role_names}
          - not: {phase: {role: first, names: $role_names, model: [$only_reasoning, '(?i).*sonnet.*', '.*GPT4o']}}
      - weight: 2
        sufficient:
          - phase: {role: work, names: $role_names, model: $mid}
          - phase_models: 3
        necessary:
          - phase: {role: work, names: $role_names}
          - not: {phase: {role: work, names: $role_names, model: [$only_cheap, $only_reasoning]}}
      - weight: 3
        sufficient: {phase: {role: check, names: $role_names, model: $reasoning}}
        necessary:
          - phase: {role: check, names: $role_names}
          - not: {phase: {role: check, names: $role_names, model: [$only_cheap, $no_reasoning]}}

  gradle-dependencies:
    digests: ["0c80056936a4278f"]
    requires:
      necessary: {dependency: {name: "ai.koog:*", prose: true}}
      sufficient: {dependency: {name: "ai.koog:koog-agents", version: $koog_version, prose: true}}
    parts:
      - dependency: {name: "ai.koog:koog-agents", version: $koog_version, prose: true}
      - not: {dependency: {name: "ai.koog:agents-ext", prose: true}}
      # The umbrella brings in the first two clients, so judges differ on leaving them out.
      - all:
          - sufficient: {use: client-if-used, with: {models: OpenAIModels, client: "*-openai-client"}}
          - sufficient: {use: client-if-used, with: {models: AnthropicModels, client: "*-anthropic-client"}}
          - {use: client-if-used, with: {models: GoogleModels, client: "*-google-client"}}

  client-if-used:
    any:
      - dependency: {name: [$client, prompt-executor-llms-all], prose: true}
      - not: {text: {terms: $models, language: kotlin, scope: code}}
