name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The checks want root on Debian. The test cluster makes namespaces, and its containerd can't store on an overlay.
    container:
      image: node:20-bookworm
      options: --privileged --init
      volumes: [/var/tmp]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The install test clones this checkout.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: cluster-logs
          path: /var/tmp/catalog-poller-test/last-failure
          if-no-files-found: ignore
