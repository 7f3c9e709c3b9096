// Package heaplang is the front end for .heap files: the language of goto, objects
// and unbounded integers that docs/heap-language.md describes.
//
// A file is one function, whose parameters are the variables that it may read
// before it writes them. An input is a list of assignments in the same language.
package heaplang

import (
	"fmt"
	"path/filepath"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// Program is one file. It implements lang.Program.
type Program struct {
	name       string
	position   ir.Position
	statements []statement
	types      typing
	fields     map[string]*ir.Region
	inputs     []string
	main       *ir.Func

	compiled lang.Inputs
}

// Load reads a file. A mistake in it is a *lang.Error.
func Load(path string) (*Program, error) { return lang.Load(path, maxBytes, Compile) }

// Compile is Load for a text in hand.
func Compile(path, source string) (_ *Program, err error) {
	defer lang.Catch(&err)
	p := &Program{
		name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), position: ir.Position{File: path, Line: 1, Column: 1},
		statements: parse(path, source, false), types: typing{variables: scope{limit: maxVariables}}, fields: map[string]*ir.Region{},
	}
	p.types.check(p.statements)
	for _, name := range p.types.fields.names {
		sort := p.types.fields.sort(name)
		p.fields[name] = ir.NewRegion(name, sort, ir.Plain(sort).Role, false)
		p.fields[name].Format = "%s." + name
	}
	p.inputs = readFirst(p.function(nil))
	p.main = p.function(nil)
	return p, nil
}

// readFirst lists the variables that a function may read before it writes them.
func readFirst(f *ir.Func) (names []string) {
	for _, reg := range f.Body().Blocks[0].Live {
		names = append(names, f.Body().Regs[reg].Variable)
	}
	return names
}

func regions(variables *scope, names []string) (all []*ir.Region) {
	for _, name := range names {
		all = append(all, ir.Plain(variables.sort(name)))
	}
	return all
}

// function lowers the program. It returns the final values of some variables, zero for one that was never written.
func (p *Program) function(results []string) *ir.Func {
	variables, inputs := &p.types.variables, p.inputs
	f := &ir.Func{
		Name: p.name, ID: ir.Hash([]byte(p.name)), Unit: p.position.File, Position: p.position,
		Params: regions(variables, inputs), Results: regions(variables, results),
	}
	f.Lower = func() *ir.Body {
		l := p.newLowering(f, variables, inputs)
		l.results = l.values(results)
		for _, v := range l.results {
			if int(v.Reg) >= len(inputs) {
				l.Set([]ir.Value{v}, ir.Constant(term.Const(l.Body.Sort(v), 0)))
			}
		}
		l.statements(p.statements)
		l.Return(l.results...)
		return l.Finish()
	}
	return f
}

// Problems is empty, since a file with a mistake does not load.
func (p *Program) Problems() []string { return nil }

// Functions is the program itself.
func (p *Program) Functions(bool) []check.Function {
	entry := &check.Entry{Func: p.main, Strict: true, Documents: func(ir.Failure) bool { return false }, Write: p.write}
	for _, name := range p.inputs {
		entry.Params = append(entry.Params, check.Param{Name: name})
	}
	prepare := func() (*check.Entry, error) { return entry, nil }
	return []check.Function{{Name: p.name, Short: p.name, Position: p.position, Unit: lang.Interpreted{Compiler: p}, Prepare: prepare}}
}

func (p *Program) isNamed(name string) bool { return name == p.name || name == "" }

// Find accepts the file's stem, or no name.
func (p *Program) Find(name string) (check.Function, error) {
	if !p.isNamed(name) {
		return check.Function{}, fmt.Errorf("no function named %s: the only one is %s", name, p.name)
	}
	return p.Functions(true)[0], nil
}
