GO ?= go
# Further flags for the target's program, as in: make bench ARGS=-v
ARGS ?=

.PHONY: build demo test lint soundness certificates mutants cpython gotests bench z3 cvc5 ocaml clean

# Phony, because go build knows better than make what is stale.
build:
	$(GO) build -o bin/cosym ./cmd/cosym

# The example has a bug, so status 1 is the success here.
demo: z3 build
	cd examples && { ../bin/cosym check $(ARGS) ./...; test $$? -eq 1; }

test: z3 cvc5 ocaml
	$(GO) test -timeout 30m ./... $(ARGS)

lint:
	golangci-lint run ./...
	cd examples && golangci-lint run ./...
	$(GO) vet ./...

soundness: z3
	$(GO) test -count 1 -timeout 0 -v ./test/soundness -programs 10000 $(ARGS)

certificates: z3 cvc5
	$(GO) test -count 1 -timeout 0 -v ./test/certificates -all $(ARGS)

mutants: z3
	$(GO) test -count 1 -timeout 0 -v ./test/mutants -every 1 $(ARGS)

cpython: z3
	$(GO) test -count 1 -timeout 0 -v -run CPython ./test/randpy -programs 10000 $(ARGS)

gotests: build
	$(GO) run ./test/gotests $(ARGS)

bench: z3 build
	$(GO) run ./test/bench $(ARGS)

z3:
	@scripts/install z3

# The tests have it check what check --certificates writes.
cvc5:
	@scripts/install cvc5

# The tests run what explain --show ocaml prints.
ocaml:
	@scripts/install ocaml

clean:
	rm -rf bin
