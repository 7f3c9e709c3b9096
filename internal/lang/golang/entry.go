package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/query"
)

// declaration is a function or method of a target package.
type declaration struct {
	*unit
	syntax *ast.FuncDecl
	fn     *ssa.Function
	// sequel, if not nil, is what is analysed in its place.
	sequel *sequel
}

func (u *unit) declarations(all bool) (found []declaration) {
	for _, file := range u.pkg.Files {
		for _, decl := range file.Decls {
			syntax, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			name, plain := syntax.Name.Name, syntax.Recv == nil
			if name == "_" || contract.IsGenerated(name) || plain && name == "init" || u.pkg.Cgo && strings.HasPrefix(name, "_C") {
				continue
			}
			if all || ast.IsExported(name) || plain && name == "main" && u.pkg.Name == "main" {
				fn := u.program.source.SSA.FuncValue(u.pkg.Info.Defs[syntax.Name].(*types.Func))
				found = append(found, declaration{unit: u, syntax: syntax, fn: fn})
			}
		}
	}
	return found
}

func (u *unit) nameDeclarations() map[string]declaration {
	named := map[string]declaration{}
	for _, d := range u.declarations(true) {
		named[d.fn.String()] = d
	}
	return named
}

// Find returns the function with a name, which may be short (Decode, (*Ring).At, Ring.At) or full.
func (p *Program) Find(name string) (check.Function, error) {
	d, err := p.find(name)
	if err != nil {
		return check.Function{}, err
	}
	return d.function(), nil
}

func (p *Program) find(name string) (declaration, error) {
	name = cmp.Or(name, "main")
	var found []declaration
	var names []string
	bare := strings.NewReplacer("(", "", ")", "", "*", "")
	for _, u := range p.units {
		for _, d := range u.declarations(true) {
			short := bare.Replace(d.fn.RelString(u.pkg.Types))
			if want := bare.Replace(name); want == short || want == u.pkg.Name+"."+short || want == bare.Replace(d.fn.String()) {
				found, names = append(found, d), append(names, d.fn.String())
			}
		}
	}
	switch len(found) {
	case 0:
		return declaration{}, fmt.Errorf("no function named %s in %s", name, strings.Join(p.options.Patterns, " "))
	case 1:
		return found[0], nil
	}
	return declaration{}, fmt.Errorf("%s is ambiguous: %s", name, strings.Join(names, ", "))
}

func (d declaration) function() check.Function {
	f := check.Function{
		Name: d.fn.String(), Short: d.fn.RelString(d.pkg.Types), Unit: d.unit, Prepare: d.entry,
		Position: d.program.lowered.PositionOf(d.syntax.Pos()), Histories: d.histories, Sequels: d.sequels,
		HandsOut: func() (ir.Handing, string) { return d.program.lowered.HandsOut(d.fn) },
	}
	if d.isMain() {
		f.After = func() []check.Function { return d.initialisations(d.pkg.InitOrder()...) }
	}
	if d.isInternal() {
		f.Histories, f.Callers = nil, d.callers
	}
	return f
}

func (d declaration) entry() (entry *check.Entry, err error) {
	fn := d.fn
	entry = &check.Entry{Documents: documents(fn.Name(), d.syntax.Doc.Text()), Rejects: rejects(fn.Signature), Signature: fn.Signature.String()}
	d.program.lowered.Exclusively(func() {
		if d.pkg.SSA.Build(); fn.TypeParams().Len() > 0 {
			if fn, err = d.instance(); err != nil {
				return
			}
			entry.Instance = fn.RelString(d.pkg.Types)
		}
		entry.Internal, entry.Values = d.isInternal(), d.program.objectValues(fn)
		for i, p := range fn.Params {
			entry.Params = append(entry.Params, d.params(p, i == 0 && fn.Signature.Recv() != nil)...)
		}
	})
	if err != nil {
		return nil, err
	}
	entry.Uncalled, entry.Concurrent = d.isMain(), true
	entry.Func = d.program.lowered.Entry(fn)
	entry.Write = func(w *check.Witness) (check.Input, error) { return d.write(fn, nil, w) }
	entry.Drivers = func(uses *exec.Uses) []check.Driver { return d.drivers(fn, uses) }
	if d.takesCommandLine() {
		entry.Drivers, entry.Seeded = d.commandLines, true
		entry.Signature = fmt.Sprint(entry.Signature, d.flagSettings()) // a stored result holds for the same Signature
	}
	return entry, nil
}

func (u *unit) params(p *ssa.Parameter, receiver bool) (params []check.Param) {
	output := lower.IsOutput(p)
	for i, word := range u.program.lowered.Layouts.Of(p.Type()).Words {
		params = append(params, check.Param{
			Name: p.Name() + word.Path, Hidden: word.Hidden, Output: output, Enum: enumeration(p.Type(), word), Offered: offersConstants(p.Type()),
			Receiver: receiver && i == 0 && !layout.Boxed(p.Type()), Unsigned: query.Is(p.Type(), types.IsUnsigned),
		})
	}
	return params
}

// rejects reports whether a function has an error or an ok result.
func rejects(sig *types.Signature) bool {
	results := slices.Collect(sig.Results().Variables())
	if len(results) == 0 {
		return false
	}
	last := results[len(results)-1]
	return types.Implements(last.Type(), errorType) || last.Type() == types.Typ[types.Bool] && (len(results) > 1 || last.Name() == "ok")
}

var errorType = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
