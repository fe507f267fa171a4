version: 1
criteria:
  Starts no shell:
    not:
      any:
        - call: os.system
        - call: {name: subprocess.run, args: {shell: true}, parameters: [args]}
  Notices when tar fails:
    sufficient: {call: {name: subprocess.run, args: {check: true}}}
