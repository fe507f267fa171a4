version: 1
vars:
  pattern:
  right:
  wrong:
  interval: ['MIN*INTERVAL*', 'min*Interval*', 'DEBOUNCE*', 'debounceM*', 'RATE_LIMIT*', 'THROTTLE*']
  slow: '(?i)(interval|debounce|throttle|rate|gap|delay)\w*\s*(: \w+\s*)?[=(]\s*(1_?200L?|1\.2)\b'
checks:
  code:
    text: {pattern: $pattern, language: [kotlin, java, python], scope: code_and_strings}
  choice:
    contrast:
      right: {use: code, with: {pattern: $right}}
      wrong: {use: code, with: {pattern: $wrong}}
criteria:
  0.2s min-interval:
    digest: '0a8c010c0a095d0b'
    contrast:
      right:
        any:
          - assignment: {name: $interval, min: 20, max: 200}
          - assignment: {name: $interval, min: 0.02, max: 0.2}
      wrong:
        any:
          - assignment: {name: $interval, min: 201}
          - {use: code, with: {pattern: $slow}}
  Not 1.2s interval:
    digest: '05d72dca901d775a'
    sufficient:
      not: {use: code, with: {pattern: '\b(1_?200|1\.2)'}}
    necessary:
      not: {use: code, with: {pattern: $slow}}
  Mode transition reset:
    digest: '276837dd9a87cf76'
    judge: it depends on the order of calls at run time
  turn=off for shutdown:
    digest: 'be3dd8a01cab9e6a'
    use: choice
    with:
      right: 'turn=off|"turn"\s*(,|to|:)\s*"off"'
      wrong: 'red=0&green=0|\w*[cC]olor\(\s*(\w+ ?= ?)?0,\s*(\w+ ?= ?)?0,\s*(\w+ ?= ?)?0\b|"red"\s*(,|to|:)\s*"?0\b'
  JVM shutdown hook:
    digest: '8319fde60986ab3c'
    sufficient:
      call: {name: ['*Off*', 'off'], inside: addShutdownHook}
    necessary: {use: code, with: {pattern: '(?i)shutdownhook|Signal\.handle|atexit'}}
  SHELLY_BULB_IP env var:
    digest: '7ee0f5dc88969e63'
    sufficient:
      call: {name: getenv, args: {0: SHELLY_BULB_IP}}
    necessary:
      any:
        - call: {name: getenv, args: {0: SHELLY_BULB_IP}}
        # The whole environment may be read as a map.
        - {use: code, with: {pattern: 'getenv\(\)|environ'}}
  Fallback IP:
    digest: '27df66db8fa9be05'
    sufficient:
      - {use: code, with: {pattern: '(?s)getenv\("SHELLY_BULB_IP"\).{0,80}\?:\s*("\d|[A-Z_]*(DEFAULT|FALLBACK))'}}
      - {use: code, with: {pattern: '"\d+\.\d+\.\d+\.\d+"'}}
    necessary:
      not: {use: code, with: {pattern: 'getenv\("SHELLY_BULB_IP"\)(!!|\s*\?:\s*(error|throw)\b)'}}
  Plain HTTP:
    digest: 'fe980b747bb10b37'
    use: choice
    with: {right: '"http://', wrong: '"https://|URLProtocol\.HTTPS'}
  Color params in color mode:
    digest: 'd0d1e6fd8eee3582'
    sufficient:
      use: choice
      with:
        right: '(?s)["?&]red["=].{0,80}["&]green["=].{0,80}["&]blue["=].{0,80}["&]gain["=]'
        wrong: '(?s)["&]blue["=][^})]{0,60}["&]brightness["=]'
    necessary:
      parts:
        - {use: code, with: {pattern: '\bred\b'}}
        - {use: code, with: {pattern: '["?&]gain\b'}}
  White params in white mode:
    digest: '368694b772631355'
    sufficient:
      use: choice
      with:
        right: '(?s)["?&]temp["=].{0,80}["&]brightness["=]|["?&]brightness["=].{0,80}["&]temp["=]'
        wrong: '(?s)["?&]temp["=][^})]{0,60}["&]gain["=]'
    necessary:
      parts:
        - {use: code, with: {pattern: '["?&]temp\b'}}
        - {use: code, with: {pattern: '["?&]brightness\b'}}
