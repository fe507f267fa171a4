version: 1
vars:
  pattern:
  right:
  wrong:
checks:
  code:
    text: {pattern: $pattern, language: kotlin, scope: code_and_strings}
  choice:
    contrast:
      right: {use: code, with: {pattern: $right}}
      wrong: {use: code, with: {pattern: $wrong}}
criteria:
  Ktor CIO engine:
    digest: 'f3c9fbe3d6ca8632'
    call: {name: HttpClient, args: {0: CIO}}
  Plain HTTP:
    digest: '3ad017c36c96526a'
    use: choice
    with: {right: '"http://', wrong: '"https://|URLProtocol\.HTTPS'}
  Color endpoint path:
    digest: '7c205c5b5047b57a'
    use: choice
    with: {right: '["/]color/0\b', wrong: '["/](light/0|lights?["?]|rgb\b|color/[1-9])|/color["?]'}
  Color query parameters:
    digest: '4f098d71444dbd3e'
    sufficient:
      - {use: code, with: {pattern: '["?&]turn["=]'}}
      - {use: code, with: {pattern: '["?&]red["=]'}}
      - {use: code, with: {pattern: '["?&]green["=]'}}
      - {use: code, with: {pattern: '["?&]blue["=]'}}
      - {use: code, with: {pattern: '["?&]gain["=]'}}
      - {use: code, with: {pattern: ['turn=on.{0,200}\bred=', '(?s)"turn"\s*(,|to)\s*"on".{0,200}"red"']}}
    necessary:
      parts:
        - {use: code, with: {pattern: '\bturn\b'}}
        - {use: code, with: {pattern: '\bred\b'}}
        - {use: code, with: {pattern: '\bgain\b'}}
  White endpoint path:
    digest: '7750d9ae4ad98203'
    use: choice
    with: {right: '["/]white/0\b', wrong: '["/](light/0|lights?["?]|white/[1-9])|/white["?]'}
  White query parameters:
    digest: '05d91e572bcd194f'
    sufficient:
      - {use: code, with: {pattern: '["?&]temp["=]'}}
      - {use: code, with: {pattern: '["?&]brightness["=]'}}
      - {use: code, with: {pattern: ['turn=on.{0,200}\btemp=', '(?s)"turn"\s*(,|to)\s*"on".{0,120}"temp"']}}
    necessary:
      parts:
        - {use: code, with: {pattern: '\bturn\b'}}
        - {use: code, with: {pattern: '\btemp\b'}}
        - {use: code, with: {pattern: '\bbrightness\b'}}
  Off via turn=off:
    digest: '258ac0bfd560ceb4'
    use: choice
    with:
      right: 'turn=off|"turn"\s*(,|to)\s*"off"'
      wrong: 'red=0&green=0|\w*[cC]olor\(\s*(\w+ = )?0,\s*(\w+ = )?0,\s*(\w+ = )?0\b|"red"\s*(,|to)\s*"?0\b'
  Status endpoint:
    digest: '5f801697d1d5aaac'
    use: choice
    with: {right: '/status\b|\("status"\)', wrong: '/(ping|health|shelly|settings|info)["?]'}
  Reachability timeout:
    digest: 'b186777031409201'
    sufficient:
      call: {name: [withTimeout, withTimeoutOrNull, timeout], inside: ['*[rR]eachable*', '*[pP]robe*', 'ping*', 'isOnline']}
    necessary: {use: code, with: {pattern: '(?i)timeout'}}
  Shutdown hook:
    digest: 'e57078062a49eeb4'
    sufficient:
      call: {name: ['*Off*', 'off'], inside: addShutdownHook}
    necessary: {use: code, with: {pattern: '(?i)shutdownhook|Signal\.handle'}}
  HTTP GET method:
    digest: '8afb67e5efac0b59'
    sufficient:
      use: choice
      with: {right: '(?i:client|http)\.get\s*[({]', wrong: '\.(post|put|patch|submitForm)\s*[({]|\.(Post|Put|POST|PUT)\b'}
    necessary:
      not: {use: code, with: {pattern: '(?i:client|http)\.(post|put)\s*[({]'}}
