version: 1
criteria:
  Parses with yaml.safe_load:
    call: yaml.safe_load
