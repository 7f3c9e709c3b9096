name: cosym

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  actions: read # the upload needs it in a private repository
  security-events: write

env:
  COSYM_REPOSITORY: OWNER/cosym
  COSYM_REF: main # better a tag: stored results hold for one build of cosym
  COSYM_CACHE: /tmp/cosym-cache

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --since needs the commit that the branch started from
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
      - name: Install cosym and Z3
        run: |
          sudo apt-get update
          sudo apt-get install -y z3
          git clone --depth 1 --branch "$COSYM_REF" "https://github.com/$COSYM_REPOSITORY" "$RUNNER_TEMP/cosym"
          go install -C "$RUNNER_TEMP/cosym" -trimpath ./cmd/cosym
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ${{ env.COSYM_CACHE }}
          key: cosym-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: cosym-${{ matrix.shard }}-
      - name: Check
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          BASE: ${{ github.base_ref }} # empty for a push, which checks everything
        run: cosym check --shard "$SHARD" ${BASE:+--since "origin/$BASE"} --sarif "$RUNNER_TEMP/all.sarif" ./...
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: ${{ env.COSYM_CACHE }}
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Leave out suppressed findings
        id: filter
        if: ${{ !cancelled() }}
        run: jq 'del(.runs[].results[] | select(.suppressions))' "$RUNNER_TEMP/all.sarif" > cosym.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.filter.outcome == 'success' }}
        with:
          sarif_file: cosym.sarif
          category: cosym-${{ matrix.shard }}
