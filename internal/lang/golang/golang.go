// Package golang is the front end for Go. Its parts, in the order of their use:
//
//	load      packages, types and go/ssa
//	contract  the //cosym: comments, as code
//	globals   which package variables keep their initial value
//	objects   which code can make or change the values of a type
//	layout    Go's values as words and columns
//	lower     go/ssa to IR, with the help of
//	models    Go that stands in for the runtime and for assembly
//	input     a model of a failure as Go source
//	history   calls that make objects as users can
//	inits     whether linking a package is safe
//	goal      a line to be reached, as a failure
//	native    running an input on the real runtime
package golang

import (
	"context"
	"fmt"
	"go/types"
	"sync"

	"cosym/internal/check"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/models"
)

// Options say what to load and how far to trust it.
type Options struct {
	Dir      string
	Patterns []string
	// TrustInit runs inputs even where the initialisers that they link may touch the outside world.
	TrustInit bool
	// Goal, if not nil, is a line to be reached. The program then fails there.
	Goal *Line
}

// Program is a set of loaded packages.
type Program struct {
	options  Options
	source   *load.Program
	lowered  *lower.Program
	units    []*unit
	zeroDocs sync.Map // a *types.TypeName to a func() string
	classes  sync.Map // a name to a func() *object.Class
}

// Load reads the packages that the patterns match.
func Load(ctx context.Context, options Options) (*Program, error) {
	source, err := load.Load(ctx, load.Options{Dir: options.Dir, Patterns: options.Patterns, Models: models.Source, Edit: options.Goal.edit()})
	if err != nil {
		return nil, err
	}
	if source.Sizes.Sizeof(types.Typ[types.Int]) != 8 {
		return nil, fmt.Errorf("GOARCH=%s is not supported: cosym analyses code for 64-bit targets", source.GOARCH)
	}
	p := &Program{options: options, source: source, lowered: lower.New(source)}
	for _, pkg := range source.Targets {
		p.units = append(p.units, p.newUnit(pkg))
	}
	return p, nil
}

// Problems are the compiler's messages for the packages that could not be loaded.
func (p *Program) Problems() (messages []string) {
	for _, problem := range p.source.Broken {
		messages = append(append(messages, "# "+problem.Package), problem.Messages...)
	}
	return messages
}

// Functions lists the entry points in source order: what is exported and main, or all.
func (p *Program) Functions(all bool) (functions []check.Function) {
	for _, u := range p.units {
		for _, d := range u.declarations(all) {
			functions = append(functions, d.function())
		}
	}
	return functions
}
