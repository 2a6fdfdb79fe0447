name: Fuzz
on:
  schedule:
    - cron: "0 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  fuzz:
    strategy:
      fail-fast: false
      matrix:
        passes:
          - --canonicalize --cse --sccp --inline --loop-invariant-code-motion --mem2reg --canonicalize
          - --lower-to-llvm
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go install ./cmd/mlirtest
      - run: mlirtest fuzz --time 20m --seed "$(date +%s)000" -o finds -- mlirtest mlir-opt ${{ matrix.passes }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: finds-${{ strategy.job-index }}
          path: finds
