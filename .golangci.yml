version: "2"

run:
  build-tags: [e2e, soak, limits, wine]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
