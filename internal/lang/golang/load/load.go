package load

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// Options say what to load.
type Options struct {
	Dir      string                 // where the go command runs; empty means the current directory
	Patterns []string               // package patterns, or the .go files of one package
	Models   fs.FS                  // the *.go files of one extra package, see ModelsPath
	Fuzz     func(name string) bool // selects the fuzz targets, by their full names, whose tests are loaded; may be nil
	Streams  bool                   // package bytes is loaded even if no target imports package io
	DropBulk bool                   // dependencies may be made Bulky
	Edit     *Edit                  // may be nil; if not, contracts stay comments
	Listed   func(Sources) error    // may be nil; it is called before any source is parsed, and its error ends the load
}

// Load loads the packages that the patterns match. A target that does not
// compile is listed in Program.Broken and does not affect the others; the error
// is for when there is nothing to work on at all.
func Load(ctx context.Context, o Options) (*Program, error) {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	g, err := list(ctx, dir, o.Patterns, o.Streams)
	if err != nil {
		return nil, err
	}
	fuzzed, tests, err := g.listTests(ctx, o.Fuzz)
	if err == nil && o.Listed != nil {
		err = o.Listed(Sources{g.env.GOMOD, g, tests})
	}
	if err != nil {
		return nil, err
	}
	p, err := g.load(ctx, o, false)
	if err == nil {
		p.Tests, err = g.loadTests(ctx, o, fuzzed, tests)
	}
	return p, err
}

func (g *graph) load(ctx context.Context, o Options, ofTests bool) (_ *Program, err error) {
	if g.contracts = o.Edit == nil; o.Edit != nil {
		if err := o.Edit.apply(g); err != nil {
			return nil, err
		}
	}
	g.dropsBulk = o.DropBulk
	g.startParsing(ctx)
	g.check(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p := g.program()
	if o.Models != nil {
		if p.Sizes.Sizeof(types.Typ[types.Int]) != 8 {
			return nil, fmt.Errorf("GOARCH=%s is not supported: cosym analyses code for 64-bit targets", p.GOARCH)
		} else if p.Models, err = p.loadModels(o.Models, ofTests); err != nil {
			return nil, err
		} else if ofTests {
			p.byPath[ModelsPath] = p.Models // the harness of a fuzz target imports it
		}
	}
	return p, nil
}

// A graph is the state of one load.
type graph struct {
	dir       string
	env       goEnv
	listed    []*listed
	overlay   Overlay
	build     Build
	contracts bool // whether they are read
	dropsBulk bool
	fset      *token.FileSet
	sizes     types.Sizes
	nodes     []*node // each after its imports
}

// A node is a package that may yet turn out not to compile.
type node struct {
	*Package
	target    bool
	sources   []string         // the files to parse
	size      int              // of the sources, in bytes
	imports   map[string]*node // by path as written in the source
	messages  []string         // its own errors
	cause     *node            // itself, or the dependency that does not compile; nil if all do
	parsed    []parsedFile
	parsing   sync.WaitGroup
	checked   chan struct{}
	annotated bool // it may have contracts
	packed    bool // some file of it is
	literal   bool // none may be
	shared    bool // its files and types are those of another graph
}

func (g *graph) program() *Program {
	p := &Program{
		Fset:       g.fset,
		SSA:        ssa.NewProgram(g.fset, ssa.InstantiateGenerics|ssa.BareInits),
		Sizes:      g.sizes,
		GOARCH:     g.env.GOARCH,
		FusedAMD64: g.env.GOAMD64 >= "v3",
		Toolchain:  fmt.Sprintf("%q", g.env.toolchain),
		dir:        g.dir,
		byPath:     make(map[string]*Package, len(g.nodes)),
	}
	for _, n := range g.nodes {
		if n.cause != nil {
			if n.target {
				p.Broken = append(p.Broken, n.problem())
			}
			continue
		}
		p.create(n.Package, true)
		p.byPath[n.Path] = n.Package
		p.Packages = append(p.Packages, n.Package)
		if n.target {
			p.Targets = append(p.Targets, n.Package)
		}
	}
	p.PanicNil = asksForPanicNil(g.env, p.Targets)
	p.settings = untestedSettings(g.env, p.Targets)
	slices.SortFunc(p.Targets, func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(p.Broken, func(a, b Problem) int { return strings.Compare(a.Package, b.Package) })
	return p
}
