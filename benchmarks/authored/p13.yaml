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
    sufficient:
      - data: {files: $workflow, path: jobs.*.strategy}
      - not: {data: {files: $workflow, path: jobs.*.strategy.fail-fast, value: false}}
    necessary:
      any:
        - not: {data: {files: $workflow, path: jobs.*.strategy.fail-fast, value: false}}
        - text: {files: $workflow, pattern: ['#.*\n(.*\n){0,2}\s*fail-fast', 'fail-fast:.*(\n\s*)?#', '(?i)#.*fail.fast']}
  Matrix covers OS and Python version:
    digest: '0e323e1478d0b85e'
    sufficient:
      data:
        files: $workflow
        path: jobs.*.strategy.matrix
        value: {has: {os: {size: 2}, 'py*': {size: 2}}}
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
        text: {files: $workflow, pattern: 'actions/upload-artifact@([0-9a-f]{40}\s+#\s*)?v([4-9]|\d\d)\b'}
      wrong:
        text: {files: $workflow, pattern: 'actions/upload-artifact@([0-9a-f]{40}\s+#\s*)?v[1-3]\b'}
  Build job depends on test job:
    digest: '5462d4d665c338df'
    sufficient:
      data:
        files: $workflow
        path: jobs.*
        value: {has: {needs: {matches: test}, steps.*.uses: *upload}}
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
