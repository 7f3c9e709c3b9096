// Package golang is the front end for Go. Its parts, in the order of their use:
//
//	load      packages, types and go/ssa
//	query     small questions about those, which all the others ask
//	contract  the //cosym: comments, as code
//	globals   which package variables keep their initial value
//	objects   which code can make or change the values of a type
//	fatal     where a deadlock, an endless recursion or a huge allocation is a site
//	handout   which code outlives the call that makes it, and the calls that follow
//	layout    Go's values as words and columns
//	lower     go/ssa to IR, with the help of
//	models    Go that stands in for the runtime and for assembly
//	input     a model of a failure as Go source
//	seeds     texts that a search for deep inputs starts from
//	history   calls that make objects as users can
//	inits     whether linking and calling a package is safe with no sandbox
//	goal      a line to be reached, as a failure
//	fuzztest  the fuzz targets of tests, as entry points
//	impact    what a change can affect
//	scenario  ways to call a function in a test, and what to look at afterwards
//	testfile  those with their inputs and results, as a test
//	native    running an input on the real runtime
package golang

import (
	"context"
	"slices"
	"sync"

	"cosym/internal/check"
	"cosym/internal/lang/golang/fuzztest"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/models"
)

// Options say what to load and how far to trust it.
type Options struct {
	Dir      string
	Patterns []string
	// TrustInit runs inputs with no sandbox even where the initialisers that they link may touch the outside world.
	TrustInit bool
	// Goal, if not nil, is a line to be reached. The program then fails there.
	Goal *Line
	// Fuzz, if not nil, selects by their full names the fuzz targets that are entry points.
	Fuzz func(name string) bool
	// ForCheck leaves out the large tables of dependencies, without which the program cannot be interpreted.
	ForCheck bool
	// ForTests also loads what the tests that cosym writes may import.
	ForTests bool
	// Listed, if not nil, is called before any source is parsed. Its error ends the load.
	Listed func(Sources) error
}

// Sources is all that a load is about to read.
type Sources = load.Sources

// Program is a set of loaded packages.
type Program struct {
	options  Options
	source   *load.Program
	lowered  *lower.Program
	units    []*unit
	tests    []*Program // those of source.Tests
	zeroDocs sync.Map   // a *types.TypeName to a func() string
	classes  sync.Map   // a name to a func() *object.Class
}

// Load reads the packages that the patterns match.
func Load(ctx context.Context, options Options) (*Program, error) {
	source, err := load.Load(ctx, load.Options{
		Dir: options.Dir, Patterns: options.Patterns, Models: models.Source, Edit: options.Goal.edit(),
		Fuzz: options.Fuzz, Streams: options.ForTests, Listed: options.Listed, DropBulk: options.ForCheck,
	})
	if err != nil {
		return nil, err
	}
	return newProgram(options, source), nil
}

func newProgram(options Options, source *load.Program) *Program {
	p := &Program{options: options, source: source, lowered: lower.New(source)}
	p.lowered.ZeroIsValid = p.zeroIsValid
	p.lowered.NamesConditions = options.ForTests
	for _, pkg := range source.Targets {
		p.units = append(p.units, p.newUnit(pkg))
	}
	for _, tests := range source.Tests {
		p.tests = append(p.tests, newProgram(options, tests))
	}
	return p
}

func (p *Program) withTests() []*Program { return append([]*Program{p}, p.tests...) }

// UseTags gives build tags to every go command that this process starts.
func UseTags(ctx context.Context, tags string) error { return load.UseTags(ctx, tags) }

// Problems are the compiler's messages for the packages that could not be loaded.
func (p *Program) Problems() (messages []string) {
	for _, program := range p.withTests() {
		for _, problem := range program.source.Broken {
			messages = append(append(messages, "# "+problem.Package), problem.Messages...)
		}
	}
	return messages
}

// Functions lists the entry points in source order: what is exported and main, or all.
// Each package's initialisation follows them, and fuzz targets come last.
func (p *Program) Functions(all bool) (functions []check.Function) {
	for _, program := range p.withTests() {
		for _, u := range program.units {
			for _, d := range u.entryPoints(all) {
				if d.pkg.WithTests {
					functions = append(functions, d.fuzzFunction())
				} else {
					functions = append(functions, d.function())
				}
			}
			if !u.pkg.WithTests {
				functions = append(functions, u.initialisations(u.pkg)...)
			}
		}
	}
	return functions
}

func (p *Program) entryPoints(all bool) (found []declaration) {
	for _, u := range p.units {
		found = append(found, u.entryPoints(all)...)
	}
	return found
}

func (u *unit) entryPoints(all bool) []declaration {
	return slices.DeleteFunc(u.declarations(all), func(d declaration) bool { return u.pkg.WithTests && !fuzztest.IsTarget(d.fn) })
}

// StopWith implements lang.Stopper.
func (p *Program) StopWith(ctx context.Context) (release func()) {
	var releases []func()
	for _, program := range p.withTests() {
		releases = append(releases, program.lowered.StopWith(ctx))
	}
	return func() {
		for _, release := range releases {
			release()
		}
	}
}
