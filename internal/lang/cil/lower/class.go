package lower

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	classes "cosym/internal/object"
	"cosym/internal/term"
)

// isGuarded reports whether only the target's own code can set a field of a class.
func (p *Program) isGuarded(f *types.Field) bool {
	return f.Module == p.Target && layout.Hidden(f) && (f.IsPrivate() || f.IsReadOnly() || f.IsInternal() && !p.Target.HasFriends())
}

func (b *builder) announce(f *types.Field, use ir.Use, x ir.Value) {
	if b.isGuarded(f) {
		b.classes[f.Owner.Key] = f.Owner
		b.Announce(f.Owner.Key, use, x, zero)
	}
}

// description is a class that is being described for the inference of its invariant.
type description struct {
	*Program
	*classes.Class
	typ     *types.Type
	writers map[*types.MethodDef]*classes.Writer
}

// Describe gives the class that the code has announced by a name, or nil if nothing can be said of its objects.
func (p *Program) Describe(name string) *classes.Class {
	t := p.classes[name]
	if t == nil || slices.ContainsFunc(p.usesOf("MemberwiseClone"), func(u use) bool { return u.user.Def.Generic().Overlaps(t) }) {
		return nil
	}
	// Any exception can be caught, and the object used again.
	d := description{p, &classes.Class{Name: name, Unit: p.Target.Name, Recovers: true, Found: func(*exec.Uses, int) {}}, t, map[*types.MethodDef]*classes.Writer{}}
	d.Unset = func(id heap.ObjectID) bool { return id >= blockSize && id < firstConstant }
	d.Bulky = memo(p, false, func(f *ir.Func) bool { return rearranges(p.methods[f]) })
	for _, constructor := range t.Def.Named(".ctor") {
		d.writer(constructor)
		d.Position = p.Places(constructor)(0)
	}
	for _, f := range t.InstanceFields() {
		if writers, known := d.writersOf(f); known && p.isGuarded(f) && (f.Type().IsReference() || f.Type().IsScalar()) {
			d.addWords(f, f.IsReadOnly() && !slices.ContainsFunc(writers, func(m *types.MethodDef) bool { return !m.IsConstructor() }))
			for _, m := range writers {
				w := d.writer(m)
				w.Writes = append(w.Writes, p.Layouts.SlotOf(f).Selector)
			}
		}
	}
	return d.Class
}

// rearranges reports whether a method is the library's own code for working on an array in place, as Array.Sort is.
func rearranges(m *types.Method) bool {
	return m != nil && m.Owner.Is("System.Array") && m.IsStatic() && m.Result().Kind == md.Void && m.Modelled() == m.MethodDef && m.Code() != nil
}

// writersOf lists the methods that set a field, and reports whether its address is only lent.
func (d description) writersOf(f *types.Field) (writers []*types.MethodDef, known bool) {
	for _, u := range d.usesOf(f.Name) {
		in, scope := u.code[0], u.user.Generic().Scope()
		if in.Op != md.Stfld && in.Op != md.Ldflda || scope.Member(in.Token()).Owner.Def != d.typ.Def {
			continue
		}
		if in.Op == md.Ldflda && !d.lends(u) {
			return nil, false
		}
		// The writers that are run are those with the class's own type arguments.
		if owner := scope.Member(in.Token()).Owner; len(owner.Args) > 0 && !slices.Equal(owner.Args, scope.Class) {
			return nil, false
		} else if !slices.Contains(writers, u.user) {
			writers = append(writers, u.user)
		}
	}
	return writers, true
}

// lends reports whether the address of a field goes straight to a method that only reads and writes through it.
func (d description) lends(u use) bool {
	taker, above := consumer(u.code[1:])
	scope := u.user.Generic().Scope()
	if taker.Op != md.Call || scope.IsArrayMethod(taker.Token()) {
		return false
	}
	callee := scope.Callee(taker.Token())
	param := len(callee.Params()) - 1 - above
	if isResize(callee) {
		return param == 0
	} else if param < 0 || callee.Module != d.Target || callee.Modelled() != callee.MethodDef || callee.Code() == nil || !onlyDereferences(callee.Code().Code, param) {
		return false
	}
	// Its instances are told apart by their type arguments, so it is named as the writer that is run names it.
	user := d.instance(u.user)
	if user != nil {
		d.Parts = append(d.Parts, d.Func(user.Scope().Callee(taker.Token())))
	}
	return user != nil
}

// instance is a method with the class's own type arguments, or nil.
func (d description) instance(def *types.MethodDef) *types.Method {
	if arity := len(def.Def.Parameters()); def.Signature.Generics == 0 && (arity == 0 || arity == len(d.typ.Args)) {
		return def.Def.Of(d.typ.Args[:arity]...).Method(def)
	}
	return nil
}

var exactType = &ir.Region{Name: "exact type", Sort: term.Bool, Format: "%s is of its declared type"}

func (d description) addWords(f *types.Field, final bool) {
	slot, t := d.Layouts.SlotOf(f), f.Type()
	word := classes.Word{Name: f.Name, Field: slot.Selector, Region: slot.Cells[0].Region, Final: final}
	if kind := t.Underlying().Kind; kind.Size() > 0 && kind != md.Boolean && !kind.Float() {
		word.Kind, word.Indexes, word.Compared = classes.Unsigned, kind == md.I4, true
		if kind.Signed() {
			word.Kind = classes.Signed
		}
	}
	if d.Words = append(d.Words, word); t.Kind != md.Vector && !t.Is("System.String") {
		return
	}
	word.Stored, word.Region, word.Indexes = word.Region, layout.Length, true
	word.Derive = func(read ir.Reader, x term.Term) term.Term {
		return read(layout.Length, term.FieldOf(x, layout.Elements), zero.Const)
	}
	if d.Words = append(d.Words, word); t.Kind == md.Vector && t.Elem.IsReference() && !t.Elem.IsExact() {
		tag := d.tag(t).Const
		word.Region, word.Kind, word.Indexes = exactType, classes.Condition, false
		word.Derive = func(read ir.Reader, x term.Term) term.Term {
			return term.Or(term.Eq(x, term.Nil), term.Eq(read(layout.Tag, x, zero.Const), tag))
		}
		d.Words = append(d.Words, word)
	}
}

// maxWriters bounds the callers that are listed for the helpers of a class.
const maxWriters = 200

func (d description) writer(def *types.MethodDef) *classes.Writer {
	if d.writers[def] != nil {
		return d.writers[def]
	}
	w := &classes.Writer{External: true, Early: def.Name == ".cctor", Makes: def.IsConstructor() && def.Def == d.typ.Def}
	d.writers[def], d.Writers = w, append(d.Writers, w)
	m := d.instance(def)
	if w.Makes {
		w.Func, d.Parts = d.newObject(m), append(d.Parts, d.Func(m))
		return w
	} else if m != nil {
		w.Func = d.Func(m)
	}
	if callers, all := d.callersOf(def); all && len(d.Writers) < maxWriters {
		w.External = false
		for _, caller := range callers {
			// A caller in another generic class may pass any type arguments, not only those at which it is run.
			if caller.Def != def.Def && len(d.typ.Args) > 0 {
				w.External = true
			} else if other := d.writer(caller); !slices.Contains(w.Callers, other) {
				w.Callers = append(w.Callers, other)
			}
		}
	}
	return w
}
