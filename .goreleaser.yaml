version: 2
project_name: mlirtest
builds:
  - main: ./cmd/mlirtest
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
archives:
  - formats: [tar.gz]
    files: [README.md, CHANGELOG.md, docs/*]
    format_overrides:
      - goos: windows
        formats: [zip]
changelog:
  disable: true
