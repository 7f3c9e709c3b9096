// Package cil is the front end for .NET assemblies. Its parts, in the order of their use:
//
//	metadata  the file: tables, signatures, bodies and sequence points
//	types     assemblies, generics, casts and overriding
//	layout    the CLI's values as words and columns
//	lower     CIL to IR, with the help of
//	models    C# that stands in for parts of the class library
//	input     a model of a failure as a call, and that as C#
//	xunit     calls and their outcomes as tests
//	native    making the call on the real runtime
package cil

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/lower"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/models"
	"cosym/internal/lang/cil/native"
	"cosym/internal/lang/cil/types"
)

// Program is a loaded assembly. It is also its one check.Unit.
type Program struct {
	lowered  *lower.Program
	runtime  *native.Runtime // may be nil
	identity string          // changes with any of the code that it can run
	own      []*types.Module
	methods  []method
	problems []string
	docs     func() documentation
	classes  sync.Map // a name to a func() *object.Class
}

// method is one that has a body.
type method struct {
	*types.MethodDef
	name     string
	position ir.Position
	public   bool
}

// Load reads an assembly.
func Load(path string) (*Program, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	p := &Program{docs: sync.OnceValue(func() documentation { return readDocumentation(absolute) })}
	if p.runtime, err = native.Find(absolute); err != nil {
		return nil, err
	}
	var library []string
	if p.identity = p.runtime.Identity(); p.runtime != nil {
		library = p.runtime.Library
	}
	universe, err := types.Load(absolute, library, models.Assembly)
	if err != nil {
		return nil, err
	}
	p.lowered = lower.New(universe, p.identity)
	p.identity += fmt.Sprint(" confined: ", native.Confined())
	if err := p.lowered.Exclusively(p.survey); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func (p *Program) survey() {
	target := p.lowered.Target
	if _, reference := target.Attribute(md.Assembly.Row(1), "ReferenceAssemblyAttribute"); reference {
		md.Fail("it is a reference assembly, which has no code; check the one that it was made from")
	}
	own, missing := p.lowered.Own()
	p.own = own
	for _, m := range own {
		p.identity += " " + m.Digest
	}
	for _, name := range missing {
		p.problems = append(p.problems, fmt.Sprintf("%s: it refers to %s.dll, which is neither beside it nor in the runtime; what needs that is unknown", target.Path, name))
	}
	taken := map[string]int{}
	for _, row := range target.TypeRows() {
		def := target.Def(row)
		for _, d := range def.Methods() {
			generated := strings.Contains(def.Name, "<") || strings.HasPrefix(d.Name, "<")
			if !target.HasBody(d.Row) || generated || d.IsConstructor() && def.IsAbstract() {
				continue
			}
			name := nameOf(d)
			if taken[name]++; taken[name] > 1 { // conversions differ only in their results
				name += fmt.Sprint("#", taken[name])
			}
			public := d.IsEntryPoint() || d.IsInitialiser() && def.Visible()
			p.methods = append(p.methods, method{d, name, p.lowered.Places(d)(0), public})
		}
	}
}

// nameOf has the types of the parameters only if the method is overloaded.
func nameOf(d *types.MethodDef) string {
	name := d.Def.Name + "." + d.Name
	_ = md.Try(func() { // a type that is missing leaves the plainer name
		m, overloads := d.Generic(), 0
		for _, other := range d.Def.Named(d.Name) {
			if other.Module == d.Module {
				overloads++
			}
		}
		if name = m.String(); overloads > 1 {
			name += "(" + types.Join(m.Scope().Types(d.Signature.Params)) + ")"
		}
	})
	return name
}

// Problems are the references that are missing.
func (p *Program) Problems() []string { return p.problems }

// Functions lists the public methods of the public types, or all that the source declares.
func (p *Program) Functions(all bool) (functions []check.Function) {
	for _, m := range p.methods {
		if all || m.public {
			functions = append(functions, p.function(m))
		}
	}
	return functions
}

func (p *Program) function(m method) check.Function {
	namespace := m.Def.Name[:strings.LastIndex(m.Def.Name, ".")+1]
	return check.Function{
		Histories: func(wanted check.Wanted, _ *exec.Uses) []check.History { return p.histories(m, wanted) },
		Name:      m.name, Short: strings.TrimPrefix(m.name, namespace), Position: m.position, Unit: p,
		Prepare: func() (*check.Entry, error) { return p.entry(m, input.Plan{Followed: true}) },
	}
}

// Find returns the method with a name, which may leave out the namespace and the class.
func (p *Program) Find(name string) (check.Function, error) {
	m, err := p.find(name)
	if err != nil {
		return check.Function{}, err
	}
	return p.function(m), nil
}

func (p *Program) find(name string) (method, error) {
	var found []method
	var names []string
	for _, m := range p.methods {
		plain, _, _ := strings.Cut(m.name, "(")
		if m.name == name || name == "" && m.Row == m.EntryPoint {
			return m, nil
		} else if strings.HasSuffix(m.name, "."+name) || strings.HasSuffix("."+plain, "."+name) || m.Name == name {
			found, names = append(found, m), append(names, m.name)
		}
	}
	switch file := filepath.Base(p.lowered.Target.Path); {
	case name == "":
		return method{}, fmt.Errorf("%s has no Main; name a method", file)
	case len(found) == 0:
		return method{}, fmt.Errorf("no method named %s in %s", name, file)
	case len(found) > 1:
		return method{}, fmt.Errorf("%s is ambiguous: %s", name, strings.Join(names, ", "))
	}
	return found[0], nil
}
