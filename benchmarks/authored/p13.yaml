version: 1
vars:
  workflow: ['*.yml', '*.yaml']
criteria:
  SHA-pinned actions:
    digest: 'e5386ced44b06174'
    sufficient:
      data: {files: $workflow, path: jobs.*.steps.*.uses, every: true, value: &pinned {matches: '@[0-9a-f]{40}$'}}
    necessary:
      parts:
        - data: {files: $workflow, path: jobs.*.steps.*.uses, value: {matches: '@[0-9a-f]{30,}$'}}
        - data: {files: $workflow, path: jobs.*.steps.*.uses, every: true, value: *pinned}
  No explicit fail-fast false:
    digest: 'cf6dc8ab8db07dc8'
    any:
      - not: {data: {files: $workflow, path: jobs.*.strategy.fail-fast, value: false}}
      - sufficient:
          text: {files: $workflow, pattern: ['#( \S+){4}.*\n\s*fail-fast', 'fail-fast:.*#( \S+){4}']}
        necessary:
          text: {files: $workflow, pattern: ['#.*\n(.*\n){0,2}\s*fail-fast', 'fail-fast:.*(\n\s*)?#', '(?i)#.*fail.fast']}
  Matrix covers OS and Python version:
    digest: '0e323e1478d0b85e'
    sufficient:
      - data: {files: $workflow, path: jobs.*.strategy.matrix.*, value: {size: 2, matches: '^(ubuntu|windows|macos)'}}
      - data: {files: $workflow, path: jobs.*.strategy.matrix.*, value: {size: 2, matches: '^3\.\d+'}}
    necessary:
      data: {files: $workflow, path: jobs.*.strategy.matrix}
  Top-level permissions block:
    digest: '421fbd1258353a94'
    data: {files: $workflow, path: permissions}
  Artifact named with SHA:
    digest: '1cf4331e773d0981'
    sufficient:
      data:
        files: $workflow
        path: jobs.*.steps.*
        value: {has: {uses: &upload {matches: upload-artifact}, with.name: {matches: 'github\.(sha|run_id)'}}}
    necessary:
      data:
        files: $workflow
        path: jobs.*.steps.*
        value: {has: {uses: *upload, with.name: {matches: '\$\{\{'}}}
  Upload artifact v4:
    digest: '28c7a4d6097241ec'
    contrast:
      right:
        any:
          - data: {files: $workflow, path: jobs.*.steps.*.uses, value: {matches: 'upload-artifact@v([4-9]|\d\d)\b'}}
          # Only the comment beside a commit says which release it is.
          - text: {files: $workflow, pattern: '(?m)^[^#\n]*upload-artifact@[0-9a-f]{40}\W+#\s*v?([4-9]|\d\d)\b'}
      wrong:
        data: {files: $workflow, path: jobs.*.steps.*.uses, value: {matches: 'upload-artifact@v[1-3]\b'}}
  Build job depends on test job:
    digest: '5462d4d665c338df'
    sufficient:
      any:
        - data: {files: $workflow, path: jobs.*, value: {has: {needs: {matches: test}, steps.*.uses: *upload}}}
        # Of two jobs, one can need only the other.
        - all:
            - data: {files: $workflow, path: jobs.*, count: {min: 2, max: 2}}
            - data: {files: $workflow, path: jobs.*, value: {has: {needs: {}, steps.*.uses: *upload}}}
            - data: {files: $workflow, path: jobs.*.strategy.matrix}
            - not: {data: {files: $workflow, path: jobs.*, value: {has: {needs: {}, strategy: {}}}}}
    necessary:
      data: {files: $workflow, path: jobs.*.needs}
  Concurrency block present:
    digest: 'debc45f691b9edd3'
    sufficient:
      data: {files: $workflow, path: '**.concurrency.cancel-in-progress', value: true}
    necessary:
      parts:
        - data: {files: $workflow, path: '**.concurrency'}
        - data: {files: $workflow, path: '**.concurrency.cancel-in-progress', value: {matches: 'true|\$'}}
  Job timeout set:
    digest: '21ddd775b932b45c'
    sufficient:
      data: {files: $workflow, path: jobs.*.timeout-minutes}
    necessary:
      data: {files: $workflow, path: '**.timeout-minutes'}
