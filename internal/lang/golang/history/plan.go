package history

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// Planner plans the histories of the functions of one package. It builds go/ssa.
type Planner struct {
	Source *load.Program
	Home   *load.Package
	// ZeroIsValid reports whether callers may use the zero value of a type.
	ZeroIsValid func(*types.Named) bool

	// The rest is for ForTests.
	forTests bool
	rotation int
}

// Limits on the number of histories.
const (
	maxMakers = 5
	maxSteps  = 6
	// maxNesting is how deep the objects go that are made only to make others.
	maxNesting = 2
)

// Plan lists the histories that end in a call of fn, the shortest first. They vary the
// object that has the wanted fields, through the methods that write those, the first ones most.
func (p *Planner) Plan(fn *ssa.Function, wanted ...[]string) (histories []*History) {
	subject := -1
	for i, param := range fn.Params {
		if t := ObjectIn(param.Type()); t != nil && (subject < 0 || !hasField(ObjectIn(fn.Params[subject].Type()), wanted[0]) && hasField(t, wanted[0])) {
			subject = i
		}
	}
	if subject < 0 {
		return nil
	}
	t := ObjectIn(fn.Params[subject].Type())
	makers, steps := first(p.makers(t), maxMakers), first(p.Steps(t, wanted...), maxSteps)
	if len(makers) > 0 && !makers[0].bare && slices.ContainsFunc(slices.Collect(makers[0].signature.Params().Variables()), isObject) {
		makers = slices.Insert(makers, 1, makers[0])
		makers[1].bare = true
	}
	add := func(makers []maker, repeated bool, steps ...*types.Func) {
		for _, m := range makers {
			if h := p.build(fn, subject, m, steps, repeated); h != nil {
				histories = append(histories, h)
			}
		}
	}
	add(makers, false)
	for _, a := range steps {
		add(first(makers, 2), false, a)
	}
	for _, a := range first(steps, 4) {
		for _, b := range first(steps, 4) {
			add(first(makers, 1), false, a, b)
		}
	}
	for _, a := range first(steps, 3) {
		for _, b := range first(steps, 3) {
			for _, c := range first(steps, 3) {
				if a != b || b != c {
					add(first(makers, 1), false, a, b, c)
				}
			}
		}
	}
	for _, a := range first(steps, 3) {
		add(first(makers, 1), true, a)
	}
	return histories
}

func first[E any](list []E, limit int) []E { return list[:min(len(list), limit)] }

// ObjectIn is the struct type with unexported fields that t is or points to, or nil.
func ObjectIn(t types.Type) *types.Named {
	if named := query.NamedBehind(t); named != nil {
		if structure, ok := named.Underlying().(*types.Struct); ok && query.AnyField(structure, query.IsHidden) {
			return named
		}
	}
	return nil
}

func isObject(v *types.Var) bool { return ObjectIn(v.Type()) != nil }

func hasField(t *types.Named, names []string) bool {
	return query.AnyField(t.Underlying().(*types.Struct), func(f *types.Var) bool { return slices.Contains(names, f.Name()) })
}

// builder writes one history.
type builder struct {
	*Planner
	History
	variables []*Variable
}

func (p *Planner) build(fn *ssa.Function, subject int, m maker, steps []*types.Func, repeated bool) *History {
	b := &builder{Planner: p}
	var object *Variable
	if subject >= 0 {
		if object = b.make(m, 0); object == nil {
			return nil
		}
	}
	b.Subject = object
	for _, step := range steps {
		call := &Call{Callee: step, Signature: step.Signature(), Receiver: object}
		if call.Args = b.arguments(step, step.Signature(), 1); repeated {
			call.Times = new(b.open(types.NewParam(0, nil, "calls", types.Typ[types.Int]), step))
		}
		b.Calls = append(b.Calls, call)
	}
	last := &Call{Callee: fn.Object(), Signature: fn.Signature}
	for i, param := range fn.Params {
		arg := Arg{Variable: object}
		if i != subject {
			if arg = b.argument(types.NewParam(0, nil, param.Name(), param.Type()), nil, 0); arg.Variable == nil {
				b.Params[arg.Param].Index = i
			}
		}
		if last.Args = append(last.Args, arg); i == 0 && fn.Signature.Recv() != nil {
			if arg.Variable != nil {
				last.Receiver, last.Args = arg.Variable, nil
			} else if last.openReceiver(param.Type()); !p.forTests {
				return nil
			}
		}
	}
	if fn.Signature.Recv() == nil && len(fn.TypeArgs()) > 0 {
		last.TypeArgs = fn.TypeArgs()
	}
	b.Calls = append(b.Calls, last)
	return &b.History
}

// make adds the calls of a maker, or returns nil if it has no receiver.
func (b *builder) make(m maker, nesting int) *Variable {
	call := &Call{Callee: m.callee, TypeArgs: m.typeArgs, Signature: m.signature, Result: m.result}
	if m.receiver != nil {
		if call.Receiver = b.some(m.receiver, nesting+1); call.Receiver == nil {
			return nil
		}
	}
	if m.bare {
		nesting = maxNesting
	}
	call.Args = b.arguments(m.callee, m.signature, nesting+1)
	call.Makes = &Variable{b.name(m.object), m.signature.Results().At(m.result).Type(), m.object}
	b.Calls, b.variables = append(b.Calls, call), append(b.variables, call.Makes)
	return call.Makes
}

// some makes an object in the usual way, or returns nil.
func (b *builder) some(t *types.Named, nesting int) *Variable {
	if nesting > maxNesting {
		return nil
	}
	// An element must belong to the very container that the history has made.
	if i := slices.IndexFunc(b.variables, func(v *Variable) bool { return types.Identical(v.Object, t) }); i >= 0 && nesting > 0 {
		return b.variables[i]
	}
	makers := b.makers(t)
	if len(makers) == 0 {
		return nil
	} else if b.forTests && nesting == 0 {
		return b.make(b.rotated(t, makers), nesting)
	}
	return b.make(makers[max(slices.IndexFunc(makers, maker.isVariable), 0)], nesting)
}

// arguments leaves out variadic options, which callers mostly do too.
func (b *builder) arguments(of types.Object, sig *types.Signature, nesting int) (args []Arg) {
	for i, param := range slices.Collect(sig.Params().Variables()) {
		if sig.Variadic() && i == sig.Params().Len()-1 {
			if _, plain := param.Type().(*types.Slice).Elem().Underlying().(*types.Basic); !plain {
				break
			}
		}
		args = append(args, b.argument(param, of, nesting))
	}
	return args
}

func (b *builder) argument(param *types.Var, of types.Object, nesting int) Arg {
	if t := b.objectIn(param.Type()); t != nil {
		if v := b.some(t, nesting); v != nil {
			return Arg{Variable: v}
		}
	}
	return b.open(param, of)
}

func (b *builder) open(param *types.Var, of types.Object) Arg {
	b.Params = append(b.Params, Param{Var: param, Of: of})
	return Arg{Param: len(b.Params) - 1}
}

// name is the type's initial, unless that would hide something.
func (b *builder) name(t *types.Named) string {
	initial, _ := utf8.DecodeRuneInString(strings.TrimLeft(t.Obj().Name(), "_") + "x")
	stem := string(unicode.ToLower(initial))
	if stem == "i" || stem == "v" || stem == "t" && b.forTests || !unicode.IsLetter(initial) {
		stem = "x" // those are for loops, shared arguments and tests
	}
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, n), n+1 {
		if b.Home.Types.Scope().Lookup(name) == nil && name != b.Home.Name && name != t.Obj().Pkg().Name() &&
			!slices.ContainsFunc(b.variables, func(v *Variable) bool { return v.Name == name }) {
			return name
		}
	}
}
