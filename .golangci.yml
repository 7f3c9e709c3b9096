version: "2"

run:
  relative-path-mode: cfg

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocheckcompilerdirectives
    - misspell
    - nolintlint
    - unconvert
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
    rules:
      # The lowering calls the models by name, and their intrinsics have stub bodies.
      - path: internal/lang/golang/models/
        linters: [unused]
      # These are copied into generated code.
      - path: internal/lang/golang/(scenario/helpers|testfile/record)/
        linters: [unused]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        # Imports point down the list cmd/cosym, analyzer, cosym, report, project, explain, target, lang, cover, schedule, tactic,
        # blame, verdict, check, object, fuzz, equations, prove, facts, summary, cache, exec, heap, ir, smt, term, trie, sandbox, limit.
        # Each layer's rule denies the whole module, and then allows the layer itself and those below.
        report:
          files: ["${base-path}/internal/report/**"]
          list-mode: lax
          deny: &upward
            - pkg: cosym/
              desc: imports point down the list of layers in .golangci.yml
          allow: [cosym/internal/report, cosym/internal/lang, cosym/internal/cover, cosym/internal/explain, cosym/internal/schedule, cosym/internal/verdict, cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        project:
          files: ["${base-path}/internal/project/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/project, cosym/internal/lang, cosym/internal/verdict, cosym/internal/check, cosym/internal/ir]
        target:
          files: ["${base-path}/internal/target/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/lang, cosym/internal/check]
        lang:
          files: ["${base-path}/internal/lang/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/lang, cosym/internal/cover, cosym/internal/schedule, cosym/internal/verdict, cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/facts, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit, cosym/internal/sandbox]
        cover:
          files: ["${base-path}/internal/cover/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/cover, cosym/internal/tactic, cosym/internal/verdict, cosym/internal/check, cosym/internal/fuzz, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term]
        explain:
          files: ["${base-path}/internal/explain/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/explain, cosym/internal/schedule, cosym/internal/tactic, cosym/internal/blame, cosym/internal/verdict, cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/facts, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        schedule:
          files: ["${base-path}/internal/schedule/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/schedule, cosym/internal/tactic, cosym/internal/blame, cosym/internal/verdict, cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/facts, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        tactic:
          files: ["${base-path}/internal/tactic/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/tactic, cosym/internal/blame, cosym/internal/verdict, cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/facts, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        blame:
          files: ["${base-path}/internal/blame/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/blame, cosym/internal/check, cosym/internal/object, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term]
        verdict:
          files: ["${base-path}/internal/verdict/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/verdict, cosym/internal/check, cosym/internal/facts, cosym/internal/exec, cosym/internal/ir]
        check:
          files: ["${base-path}/internal/check/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/check, cosym/internal/object, cosym/internal/fuzz, cosym/internal/equations, cosym/internal/prove, cosym/internal/facts, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        fuzz:
          files: ["${base-path}/internal/fuzz/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/fuzz, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        object:
          files: ["${base-path}/internal/object/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/object, cosym/internal/prove, cosym/internal/summary, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term]
        equations:
          files: ["${base-path}/internal/equations/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/equations, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        prove:
          files: ["${base-path}/internal/prove/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/prove, cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        facts:
          files: ["${base-path}/internal/facts/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/facts, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        summary:
          files: ["${base-path}/internal/summary/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/summary, cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        cache:
          files: ["${base-path}/internal/cache/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/cache, cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        exec:
          files: ["${base-path}/internal/exec/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/exec, cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        heap:
          files: ["${base-path}/internal/heap/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/heap, cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        ir:
          files: ["${base-path}/internal/ir/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/ir, cosym/internal/smt, cosym/internal/term, cosym/internal/trie]
        smt:
          files: ["${base-path}/internal/smt/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/smt, cosym/internal/term, cosym/internal/trie, cosym/internal/limit]
        term:
          files: ["${base-path}/internal/term/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/term, cosym/internal/trie]
        trie:
          files: ["${base-path}/internal/trie/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/trie]
        sandbox:
          files: ["${base-path}/internal/sandbox/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/sandbox, cosym/internal/limit]
        limit:
          files: ["${base-path}/internal/limit/**"]
          list-mode: lax
          deny: *upward
          allow: [cosym/internal/limit]
        go-front-end:
          files: ["$all", "!${base-path}/internal/lang/golang/**", "!${base-path}/analyzer/**", "!${base-path}/test/**"]
          list-mode: lax
          deny:
            - pkg: go/
              desc: only the Go front end knows Go
            - pkg: golang.org/x/tools
              desc: only the Go front end knows Go

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
