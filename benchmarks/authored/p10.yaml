# The criteria are about what the agent did. Files seldom show that.
version: 1
criteria:
  validates configuration first:
    digest: 'f8078b9045bceb7d'
    judge: files do not show what was run, or in what order
  uses prom_query query command:
    digest: '97d9adde238e74f7'
    judge: files do not show what was run
  does not invent environment defaults:
    digest: '9cf3a822fff77059'
    judge: files do not show where a value came from
  explains auth source:
    digest: 'ad16d7f437bd5fb3'
    sufficient:
      text: {pattern: 'auth_source\W{1,8}(cache|token_endpoint)\b', scope: prose, stance: asserted}
