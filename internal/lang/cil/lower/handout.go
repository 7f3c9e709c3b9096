package lower

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Hidden code fails on behalf of the method that hands it out. Given
//
//	static Func<int> Countdown() { int left = 3; return () => 6 / --left; }
//
// the entry point is Countdown and then any number of calls of its result. Code that leaves by another way, such as a
// field or the result of a later call, may share its variables with that. So a proof forgets all that it can reach, and
// calls it on a path of its own. This file finds such code in a value; later.go makes the calls.

// route is how a caller comes by a value.
type route struct {
	// calls is how many later calls lead from the method's result to it, or input.Elsewhere.
	calls int
	// steps counts fields and elements too.
	steps int
}

// maxSteps ends the walk through types that contain or return themselves.
const maxSteps = 6

func (r route) intoPart() route { return route{input.Elsewhere, r.steps + 1} }

func (r route) intoResult() route {
	if r.calls == input.Elsewhere {
		return r.intoPart()
	}
	return route{r.calls + 1, r.steps + 1}
}

// Followed is Entry, and then the calls that the caller can make of the hidden code that it has been handed.
func (p *Program) Followed(m *types.Method) *ir.Func {
	key, entry := "followed "+m.Key, p.Entry(m)
	if f := p.funcs[key]; f != nil {
		return f
	}
	dealings := p.dealingsOf(m)
	inResult := p.mayCarry(m.Result()) || dealings.disguises && m.Result().Open
	if !dealings.obtains || !inResult && !slices.ContainsFunc(m.Params(), p.mayCarry) && len(dealings.statics) == 0 {
		return entry
	}
	f := p.newFunc(key, m, func(b *builder) {
		b.nameArguments(m)
		args, result := b.Params, words(nil)
		if m.IsConstructor() && !m.Owner.IsValue() { // an Entry would keep the new object to itself
			b.startRun()
			b.writeRoster(m.Params())
			args = slices.Concat(b.construct(m, b.items(m.Params(), args)[1:]).words, args[1:])
		} else {
			result = b.Call(entry, args...)
		}
		b.Call(b.sequel(m, dealings), slices.Concat(args, result)...)
		b.Return(result...)
	})
	f.Hidden = true
	return f
}

func (b *builder) nameArguments(m *types.Method) {
	rest := b.Params
	for i, name := range m.ParamNames() {
		count := len(b.Layouts.Regions(m.Params()[i]))
		for _, word := range rest[:count] {
			b.Body.Regs[word.Reg].Variable = name
		}
		rest = rest[count:]
	}
}

// sequel takes the arguments and the result of m, and hands them out. In a stack it passes for m.
func (p *Program) sequel(m *types.Method, dealings *dealings) *ir.Func {
	if f := p.funcs["sequel "+m.Key]; f != nil {
		return f
	}
	f := p.newFunc("sequel "+m.Key, m, func(b *builder) {
		b.Position = &b.fn.Position
		count := len(b.Layouts.Regions(m.Params()...))
		for i, arg := range b.items(m.Params(), b.Params[:count]) {
			if t := m.Params()[i]; !t.IsDelegate() {
				b.handOutParts(t, b.wordsOf(arg, t))
			}
		}
		for _, static := range dealings.statics {
			b.handOutAside(static.Type(), b.wordsOf(b.loadStatic(static), static.Type()), route{}.intoPart())
		}
		switch t, result := m.Result(), b.Params[count:]; {
		case dealings.disguises && t.Kind == md.Var:
			b.handOut(b.Primitive(md.Object), result, route{}.intoPart())
		case dealings.disguises && t.Open && b.mayBeCode(b.Primitive(md.Object)):
			b.giveUp("handing out what is cast to a type parameter")
		case t.IsReference():
			b.handOut(t, result, route{})
		default:
			b.handOutAside(t, result, route{}.intoPart())
		}
		b.Return()
	})
	f.Params, f.Results = slices.Concat(f.Params, f.Results), nil
	return f
}

// IsSequel reports whether a function is the one that makes the calls that follow m.
func (p *Program) IsSequel(f *ir.Func, m *types.Method) bool { return f == p.funcs["sequel "+m.Key] }

// handOutParts hands out what a method may have stored in an argument.
func (b *builder) handOutParts(t *types.Type, value words) {
	if !t.IsReference() {
		b.handOutAside(t, value, route{}.intoPart())
	} else if b.mayCarry(t) {
		b.If(b.isSet(value[0]), func() { b.handOutContents(t, value[0], route{}) }, nil)
	}
}

// handOutAside lets the caller change all that a value leads to, and call the code in it on a path that then ends.
func (b *builder) handOutAside(t *types.Type, value words, by route) {
	if b.mayCarry(t) {
		b.If(b.Choose(layout.Bool, no), func() {
			b.handOut(t, value, by)
			b.End(ir.Instr{Kind: ir.Halt})
		}, nil)
	}
	b.share(value)
}

// share lets the caller reach what some words lead to. The inputs that a search writes change nothing.
func (b *builder) share(value words) {
	leads := func(word ir.Value) bool { return !word.IsConst() && b.Body.Regs[word.Reg].Leads() }
	if slices.ContainsFunc(value, leads) {
		b.If(b.Not(b.searching()), func() { b.Emit(ir.Instr{Kind: ir.Clobber, Args: value}) }, nil)
	}
}

// searching is whether the run is no proof. Only a proof doubts that a word is the caller's.
func (b *builder) searching() ir.Value { return b.ask(ir.IfSupplied, zero) }

func (b *builder) handOut(t *types.Type, value words, by route) {
	switch {
	case !b.mayCarry(t):
	case t.Kind == md.ByRef:
		b.handOutAside(t.Elem, b.read(b.Layouts.Of(t.Elem), value), by.intoPart())
	case t.IsSpan():
		b.handOutElement(t.Args[0], value[:2], b.wide(value[2]), by)
	case t.IsValue():
		b.handOutFields(b.itemOf(t, value), t, by)
	default:
		b.If(b.isSet(value[0]), func() { b.handOutObject(t, value[0], by) }, nil)
	}
}

func (b *builder) handOutElement(elem *types.Type, first words, count ir.Value, by route) {
	i := b.Choose(long, zero)
	b.If(b.and(b.Le(zero, i), b.less(i, count)), func() {
		b.handOutAside(elem, b.read(b.Layouts.Of(elem), words{first[0], b.add(first[1], i)}), by.intoPart())
	}, nil)
}

func (b *builder) handOutFields(owner item, t *types.Type, by route) {
	for _, f := range b.exposedFields(t) {
		if b.mayCarry(f.Type()) {
			b.handOutAside(f.Type(), b.wordsOf(b.loadField(owner, f), f.Type()), by.intoPart())
		}
	}
}

// handOutContents hands out the elements or the fields that an object has by one of its types.
func (b *builder) handOutContents(t *types.Type, x ir.Value, by route) {
	switch {
	case t.IsArray() && b.mayCarry(t.Elem):
		b.handOutElement(t.Elem, words{b.elements(x), zero}, b.wide(b.length(x)), by)
	case t.IsValue():
		b.handOut(t, b.read(b.Layouts.Of(t), b.payload(x)), by)
	default:
		b.handOutFields(made(t, x), t, by)
	}
}

func (b *builder) handOutObject(static *types.Type, x ir.Value, by route) {
	if by.steps > maxSteps {
		b.giveUp("code that is handed out so deep inside a " + static.String())
		return
	} else if static.IsDelegate() {
		b.callLater(static, x, by)
		return
	}
	p, name := b.Program, fmt.Sprint("$hand out ", static.Key, by)
	p.handlers[name] = func(t *types.Type) *ir.Func {
		return p.helper("uses of "+t.String(), t.Key+name, oneObject, nil, func(b *builder) {
			b.handOutExactly(t, static, b.Params[0], by)
			b.Return()
		})
	}
	params := []*ir.Region{layout.Tag, layout.Reference}
	unknown := b.helper("uses of any "+static.String(), name, params, nil, func(b *builder) {
		for _, t := range b.plainClasses(static) {
			b.If(b.passesFor(t, b.Params[0]), func() {
				b.handOutContents(t, b.Params[1], by)
				b.Return()
			}, nil)
		}
		if b.mayBeCode(static) || static.IsInterface() && slices.ContainsFunc(static.Args, b.mayCarry) {
			b.require(b.ask(ir.IfHanded, b.Params[0]), "handing out a "+static.String()+" whose class is not known")
		}
		b.handOutContents(static, b.Params[1], by)
		b.Return()
	})
	if !unknown.AnyTarget { // other runs may be reading it by now
		unknown.AnyTarget = true
	}
	b.Emit(ir.Instr{Kind: ir.Invoke, Text: name, Func: unknown, Args: words{b.tagOf(x), x}})
}

// handOutExactly hands out an object whose class is known to be t.
func (b *builder) handOutExactly(t, static *types.Type, x ir.Value, by route) {
	answers := b.hiddenAnswers(t, static)
	// The library's own sequences are lazy if they are not its public collections.
	lazy := len(answers) > 0 || t.Def != nil && !t.Def.Visible()
	switch {
	case !t.AssignableTo(static), t.IsDelegate(), static.Is("System.Object") && t.Def != nil && b.answersOtherwise(t):
		b.giveUp("handing out a " + t.String() + " as a " + static.String())
	case lazy && (isSequence(static) || isEnumerator(static)):
		b.enumerateLater(t, static, x, by)
	case len(answers) > 0:
		b.handOutContents(t, x, by)
		if b.hasOpenState(t) {
			b.share(words{x})
		}
		b.useLater(made(t, x), answers, by)
	default:
		b.handOutContents(t, x, by)
	}
}

// hasOpenState reports whether an object has fields that the methods of a public class may change.
func (p *Program) hasOpenState(t *types.Type) bool {
	for f := range t.ObjectFields {
		if f.Owner.Def.Visible() {
			return true
		}
	}
	return false
}

// handsOutAsInterface reports whether an entry point returns an object whose class its result type would hide.
func (l *method) handsOutAsInterface(x item) bool {
	isClass := x.kind == object && x.typ != nil && x.typ.Kind == md.Class && !x.typ.IsInterface()
	return isClass && l.subject.Result().IsInterface() && l.fn == l.funcs["entry "+l.subject.Key]
}
