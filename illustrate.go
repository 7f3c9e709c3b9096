package cosym

import (
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/explain"
	"cosym/internal/lang"
)

// Illustration is plain data that explains a result: for each finding one of the Walks, which are the lines that its input runs
// with the values of their variables, and the function's control Flow, execution Tree and Invariants. Any part may be missing.
type Illustration = explain.Illustration

// Illustrate gives one for each of the program's results. It analyses them again, with the Strict, Timeout, Jobs, Memory and Policy of the options,
// the bugs first, until their Budget is spent. Only the first 500 get more than their Walks.
// What the Budget cuts short stays so in the Program, so a later Check decides more on a new one.
func (p *Program) Illustrate(ctx context.Context, options Options, results []Result) ([]Illustration, error) {
	options.Certify = false
	settings, err := options.settings()
	if err != nil {
		return nil, err
	}
	if err := p.needCode(ctx); err != nil {
		return nil, err
	}
	named, err := p.withNames(ctx)
	if err != nil {
		return nil, err
	}
	checked, twins := p.byIdentity(), named.byIdentity()
	var subjects []explain.Subject
	for _, r := range results {
		key := identity{r.Function, r.Position}
		subjects = append(subjects, explain.Subject{Result: r, Checked: checked[key], Named: twins[key]})
	}
	ctx, cancel := context.WithTimeout(ctx, settings.Budget)
	defer cancel()
	return explain.Illustrate(ctx, subjects, settings), nil
}

// withNames loads the program again where naming its variables changes its code, and with that the cache's keys and the effort that a verdict takes.
func (p *Program) withNames(ctx context.Context) (*Program, error) {
	if !slices.ContainsFunc(p.loaded.Programs, func(program lang.Program) bool { _, ok := program.(lang.Namer); return ok }) {
		return p, nil
	}
	named := &Program{config: p.config}
	if err := named.read(ctx, nil); err != nil {
		return nil, err
	}
	for _, program := range named.loaded.Programs {
		if namer, ok := program.(lang.Namer); ok {
			namer.NameVariables()
		}
	}
	return named, nil
}

// identity tells apart the functions of two files with one name.
type identity struct {
	name string
	at   Position
}

func (p *Program) byIdentity() map[identity]check.Function {
	all := map[identity]check.Function{}
	for _, f := range p.functions {
		all[identity{f.Name, f.Position}] = f
	}
	return all
}
