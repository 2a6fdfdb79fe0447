version: "2"
linters:
  default: standard
  exclusions:
    presets:
      - std-error-handling # writes to a tool's own streams, and Close after reading
  settings:
    staticcheck:
      checks:
        - all
        - -ST1005 # diagnostics keep LLVM's capitals and full stops, since suites check them
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
