GO ?= go
# Further flags for the target's program, as in: make bench ARGS=-v
ARGS ?=

.PHONY: build demo test lint soundness soak attack promises certificates mutants cpython gotests mono dotnet dotnet-models browser workflow newest-z3 bench peers suites dist installed z3 cvc5 ocaml mcs clean

# Phony, because go build knows better than make what is stale.
build:
	$(GO) build -o bin/cosym ./cmd/cosym

# The example has a bug, so status 1 is the success here.
demo: z3 build
	cd examples && { ../bin/cosym check $(ARGS) ./...; test $$? -eq 1; }

# The packages share one build of cosym. make lint runs go vet.
test: z3 cvc5 ocaml mcs build
	COSYM="$(CURDIR)/bin/cosym" $(GO) test -vet=off -timeout 30m ./... $(ARGS)

lint:
	golangci-lint run ./...
	cd examples && golangci-lint run ./...
	$(GO) vet ./...

soundness: z3
	$(GO) test -count 1 -timeout 0 -v ./test/soundness -programs 10000 -calling 3000 -handing 1000 $(ARGS)

# An hour of each generator of random programs. The C# one needs the SDK that make dotnet installs.
SOAK ?= 1h
soak: z3
	$(GO) test -count 1 -timeout 0 -v -run Soak ./test/soundness ./test/randpy ./test/randheap -soak $(SOAK) $(ARGS)
	$(GO) test -count 1 -timeout 0 -v -run Soak ./test/dotnet -sdk "$(DOTNET_ROOT)" -soak $(SOAK) $(ARGS)

# Runs what is proved of twenty standard packages on generated inputs. For a module: ARGS='-dir DIR -packages ./...'
attack: z3
	$(GO) test -count 1 -timeout 0 -v ./test/attack -run NoProved -packages standard -effort 2s -each 1s $(ARGS)

# Each assumed contract of the Go library, against the real function. Those over plain data are also proved not to fail.
promises: z3
	$(GO) test -count 1 -timeout 0 -v ./test/promises -calls 20 -seeds 5 -source 10s $(ARGS)

certificates: z3 cvc5
	$(GO) test -count 1 -timeout 0 -v ./test/certificates -all $(ARGS)

mutants: z3
	$(GO) test -count 1 -timeout 0 -v ./test/mutants -every 1 $(ARGS)

cpython: z3
	$(GO) test -count 1 -timeout 0 -v -run CPython ./test/randpy -programs 10000 $(ARGS)

gotests: build
	$(GO) run ./test/gotests $(ARGS)

# The checks of the .NET front end in full, with Mono's compiler and runtime. Mono 6.8 itself crashes on random method 1896.
mono: z3 mcs
	COSYM_DOTNET=mono $(GO) test -count 1 -timeout 0 -v ./internal/lang/cil -run CoreLibrary -every 1
	$(GO) test -count 1 -timeout 0 -v ./test/dotnet -methods 1800 $(ARGS)

# The same with the .NET 10 SDK, for Debug and Release code. Without a DOTNET_ROOT, micromamba installs one.
DOTNET_ROOT ?= $(CURDIR)/bin/sdk/lib/dotnet
dotnet: z3
	test -x "$(DOTNET_ROOT)/dotnet" || micromamba create -y -p "$(CURDIR)/bin/sdk" -c conda-forge 'dotnet-sdk>=10,<11'
	COSYM_DOTNET="$(DOTNET_ROOT)/dotnet" $(GO) test -count 1 -timeout 0 -v ./internal/lang/cil -run CoreLibrary -every 1
	$(GO) test -count 1 -timeout 0 -v ./test/dotnet -sdk "$(DOTNET_ROOT)" -methods 2000 $(ARGS)

# The labelled corpora with the newest Z3: a verdict that conflicted with the usual one would be wrong.
newest-z3:
	test -x bin/z3/bin/z3 || micromamba create -y -p "$(CURDIR)/bin/z3" -c conda-forge libz3
	PATH="$(CURDIR)/bin/z3/bin:$$PATH" $(GO) test -count 1 -timeout 0 -v ./test/corpus $(ARGS)

dotnet-models: mcs
	scripts/dotnet-models

CHROMIUM ?= chromium
browser: z3
	@command -v "$(CHROMIUM)" >/dev/null || { echo "install chromium, or set CHROMIUM to its path" >&2; exit 1; }
	$(GO) test -count 1 -v ./test/browser -chromium "$(CHROMIUM)" $(ARGS)

ACTIONLINT ?= $(CURDIR)/bin/actionlint/bin/actionlint
workflow:
	command -v "$(ACTIONLINT)" >/dev/null || micromamba create -y -p "$(CURDIR)/bin/actionlint" -c conda-forge actionlint
	"$(ACTIONLINT)" docs/workflow.yml

bench: z3 build
	$(GO) run ./test/bench $(ARGS)
	test -n "$(ARGS)" || $(MAKE) peers

peers: z3 build bin/nilaway
	PATH="$(CURDIR)/bin:$$PATH" $(GO) run ./test/peers $(ARGS)

bin/nilaway:
	GOBIN="$(CURDIR)/bin" $(GO) install go.uber.org/nilaway/cmd/nilaway@v0.0.0-20260918162853-acb8859b9031

suites: z3 build
	$(GO) run ./test/suites $(ARGS)

dist:
	scripts/dist $(ARGS)

installed: z3
	$(GO) test -count 1 -timeout 20m ./test/installed -installed $(ARGS)

z3:
	@scripts/install z3

# The tests have it check what check --certificates writes.
cvc5:
	@scripts/install cvc5

# The tests run what explain --show ocaml prints.
ocaml:
	@scripts/install ocaml

# The tests of the .NET front end compile C#.
mcs:
	@scripts/install mcs

clean:
	rm -rf bin dist
