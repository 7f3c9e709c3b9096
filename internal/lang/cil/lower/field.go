package lower

import (
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

func (l *method) stepField(op md.Op, f *types.Field) {
	var value, owner item
	if op == md.Stfld || op == md.Stsfld {
		value = l.pop()
	}
	if !op.NamesStatic() {
		owner = l.pop()
	}
	switch {
	case f.IsStatic() && !op.NamesStatic():
		l.accessStatic(op-md.Ldfld+md.Ldsfld, f, value)
	case f.IsStatic():
		l.accessStatic(op, f, value)
	case op == md.Ldfld:
		l.push(l.loadField(owner, f))
	case op == md.Ldflda:
		l.push(l.fieldAddress(owner, f))
	default:
		l.storeField(owner, f, value)
	}
}

// isWhole reports whether a field is all that a primitive or an enum consists of.
func isWhole(f *types.Field) bool { return f.Owner.IsScalar() }

func (b *builder) fieldAt(owner item, f *types.Field, use ir.Use) (layout.Slot, words) {
	slot := b.Layouts.SlotOf(f)
	if !f.Owner.IsValue() {
		x := b.deref(owner)
		b.announce(f, use, x)
		return slot, words{b.Field(x, slot.Selector), zero}
	}
	at := b.locate(owner, f.Owner)
	return slot, words{b.Field(at[0], slot.Selector), b.times(at[1], slot.Repeat)}
}

func (b *builder) loadField(owner item, f *types.Field) item {
	switch {
	case isWhole(f) && owner.isAddress():
		return b.loadFrom(owner, f.Owner)
	case isWhole(f):
		return owner
	case f.Owner.Is("System.String") && f.Type().Kind == md.I4:
		return scalar(int32s, b.length(b.deref(owner)))
	case f.Owner.Is("System.String"):
		return b.loadFrom(b.fieldAddress(owner, f), f.Type())
	case owner.kind == structure:
		slot := b.Layouts.SlotOf(f)
		return b.itemOf(f.Type(), slices.Clone(b.wordsOf(owner, f.Owner)[slot.First:slot.First+len(slot.Cells)]))
	}
	slot, at := b.fieldAt(owner, f, ir.Reads)
	return b.itemOf(f.Type(), b.read(slot.Layout, at))
}

func (b *builder) storeField(owner item, f *types.Field, value item) {
	if isWhole(f) {
		b.storeTo(owner, f.Owner, value)
	} else if f.Owner.Is("System.String") {
		md.Fail("a write into a string")
	} else {
		slot, at := b.fieldAt(owner, f, ir.Writes)
		b.write(slot.Layout, at, b.wordsOf(value, f.Type()))
	}
}

func (b *builder) fieldAddress(owner item, f *types.Field) item {
	switch {
	case isWhole(f):
		return owner
	case f.Owner.Is("System.String") && f.Type().Kind == md.Char:
		return b.characters(b.deref(owner))
	case f.Owner.Is("System.String") || b.Layouts.SlotOf(f).Layout != b.Layouts.Of(f.Type()): // a length, which the library only reads so
		return b.temporary(b.loadField(owner, f), f.Type())
	}
	_, at := b.fieldAt(owner, f, ir.Writes)
	return item{kind: managed, typ: f.Type(), words: at}
}

// isCache reports whether a compiler made a static field to keep what the code beside each use of it would make again.
func isCache(f *types.Field) bool {
	for _, prefix := range []string{"<>9__", "<>f__am$cache", "<>f__mg$cache", "<>f__switch$map"} {
		if strings.HasPrefix(f.Name, prefix) {
			return true
		}
	}
	owner := f.Owner.Def.Name
	return strings.Contains(owner, "+<>O") || strings.HasPrefix(owner, privateDetails) && f.Type().IsArray() && !f.IsReadOnly()
}

const privateDetails = "<PrivateImplementationDetails>"

// declareCache makes a cache a local variable, so that it starts empty and holds nothing unknown.
func (l *method) declareCache(field md.Token) {
	if f := l.scope.Member(field); l.caches[f] == nil && isCache(f) && f.Type().IsReference() {
		l.caches[f] = l.NewRegs(layout.Reference)
		l.Set(l.caches[f], null)
	}
}

func (l *method) accessStatic(op md.Op, f *types.Field, value item) {
	switch cache := l.caches[f]; {
	case cache != nil && op == md.Ldsfld:
		l.push(reference(f.Type(), cache[0]))
	case cache != nil && op == md.Stsfld:
		l.If(l.isTrue(value), func() { l.Store(modelMade, value.word(), zero, yes) }, nil)
		l.assign(cache, l.wordsOf(value, f.Type()))
	case f.HasData() && op == md.Ldsflda:
		l.push(item{kind: pointer, words: words{l.data(f, l.dataUnit(f)), zero, ir.Int(int64(l.dataUnit(f)))}})
	case f.HasData():
		md.Fail("the field %s, whose value is in the file,", f.Name)
	case op == md.Stsfld:
		l.store(f.Type(), l.staticAt(f), value)
	case op == md.Ldsflda:
		l.push(item{kind: managed, typ: f.Type(), words: l.staticAt(f)})
	default:
		l.push(l.loadStatic(f))
	}
}

func (b *builder) dataUnit(f *types.Field) int {
	if size := f.Type().Kind.Size(); size > 0 && !strings.HasPrefix(f.Owner.Def.Name, privateDetails) {
		return size
	}
	return 1
}

func (b *builder) staticAt(f *types.Field) words {
	if b.initialise(f.Owner); f.Owner.Open && !f.Library && !b.keepsValue(f) {
		b.assuming(separateInstances)
	}
	return words{ir.Constant(b.blockOf(f.Owner).variable(f).Address()), zero}
}

func (b *builder) loadStatic(f *types.Field) item {
	switch {
	case f.Owner.Is("System.String") && f.Name == "Empty":
		return b.literal(nil)
	case f.Owner.Is("System.BitConverter") && f.Name == "IsLittleEndian":
		return b.boolean(yes)
	case f.Library && isWhole(f) && f.Name == "Zero":
		return b.defaultOf(f.Type())
	}
	x := b.load(f.Type(), b.staticAt(f))
	if x.kind == object && b.keepsValue(f) {
		// An object that may change is unknown to a proof, but for its type and its length.
		header := ir.Constant(b.blockOf(f.Owner).header(f).Address())
		tag := b.Load(layout.Tag, header, zero)
		b.If(b.isSet(tag), func() {
			b.Store(layout.Tag, x.word(), zero, tag)
			b.Store(layout.Length, b.elements(x.word()), zero, b.Load(layout.Length, header, zero))
		}, nil)
	}
	return x
}
