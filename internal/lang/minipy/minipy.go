// Package minipy is the front end for .minipy files: the subset of Python, with contracts, that docs/minipy.md describes.
//
// Each variable has one type, so a value is a word or, for a tuple, two. Types are checked while lowering.
// An input is a call in the same language, with the values for havoc after it.
package minipy

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang"
)

// Program is one file. It implements lang.Program.
type Program struct {
	stem        string
	definitions []*definition
	byName      map[string]*definition
	havocs      bool // some statement is one

	sites  sync.Map // by their values
	inputs lang.Inputs
}

// Load reads a file. A mistake in it is a *lang.Error.
func Load(path string) (*Program, error) { return lang.Load(path, maxBytes, Compile) }

// Compile is Load for a text in hand.
func Compile(path, source string) (_ *Program, err error) {
	defer lang.Catch(&err)
	p := &Program{stem: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), definitions: parse(path, source), byName: map[string]*definition{}}
	for _, d := range p.definitions {
		if p.byName[d.name] != nil {
			outside(d.at, "defining "+d.name+" twice")
		}
		var params []*ir.Region
		for _, param := range d.params {
			params = append(params, layouts[param.typ]...)
		}
		p.byName[d.name], d.called = d, p.newFunc(d.name, d.at, params, layouts[d.result])
		d.entry = p.newFunc(d.name, d.at, params, layouts[d.result])
		walk(d.body, func(s *statement) { p.havocs = p.havocs || s.kind == "havoc" })
	}
	for _, d := range p.definitions {
		p.lower(d, d.called)
		if p.lower(d, d.entry); len(d.ensures) > 0 {
			d.called.Contract = p.standIn(d)
		}
	}
	return p, nil
}

// Problems is empty, since a file with a mistake does not load.
func (p *Program) Problems() []string { return nil }

// Functions lists them all, since none is private.
func (p *Program) Functions(bool) (all []check.Function) {
	for _, d := range p.definitions {
		all = append(all, p.entryPoint(d))
	}
	return all
}

func (p *Program) entryPoint(d *definition) check.Function {
	entry := &check.Entry{
		Func: d.entry, Strict: true, Documents: func(ir.Failure) bool { return false },
		Write: func(w *check.Witness) (check.Input, error) { return p.write(d, w) },
	}
	for _, param := range d.params {
		for range layouts[param.typ] {
			entry.Params = append(entry.Params, check.Param{Name: param.name})
		}
	}
	prepare := func() (*check.Entry, error) { return entry, nil }
	return check.Function{Name: d.entry.Name, Short: d.name, Position: d.at, Unit: lang.Interpreted{Compiler: p}, Prepare: prepare}
}

func (p *Program) find(name string) (*definition, error) {
	if d := p.byName[norm.NFKC.String(strings.TrimPrefix(name, p.stem+"."))]; d != nil {
		return d, nil
	} else if name == "" && len(p.definitions) == 1 {
		return p.definitions[0], nil
	}
	var names []string
	for _, d := range p.definitions[:min(len(p.definitions), 20)] {
		names = append(names, d.name)
	}
	return nil, fmt.Errorf("no function named %q: the file has [%s]", name, strings.Join(names, ", "))
}

// Find accepts a name with or without the file's stem, or none if there is only one function.
func (p *Program) Find(name string) (check.Function, error) {
	d, err := p.find(name)
	if err != nil {
		return check.Function{}, err
	}
	return p.entryPoint(d), nil
}
