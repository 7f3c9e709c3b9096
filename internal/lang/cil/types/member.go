package types

import (
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
)

// Method is a method with all its type arguments.
type Method struct {
	*MethodDef
	Owner *Type
	Args  []*Type
	// Key tells it from all other methods.
	Key string

	params []*Type
}

type methodKey struct {
	def  *MethodDef
	args string
}

// Method instantiates one of the type's methods.
func (t *Type) Method(d *MethodDef, args ...*Type) *Method {
	key := methodKey{d, keysOf(args)}
	if t.methods[key] == nil {
		t.methods[key] = &Method{MethodDef: d, Owner: t, Args: args, Key: t.Key + "::" + d.Name + d.spell(d.Signature, nil) + key.args}
	}
	return t.methods[key]
}

// Find instantiates the first method with a name and a number of parameters.
func (t *Type) Find(name string, params int, args ...*Type) *Method {
	for _, d := range t.Def.Named(name) {
		if len(d.Signature.Params) == params && d.Signature.Generics == len(args) {
			return t.Method(d, args...)
		}
	}
	md.Fail("%s.%s", t, name)
	return nil
}

// DefaultConstructor is the public one without parameters, or nil.
func (t *Type) DefaultConstructor() *Method {
	if constructors := t.Constructors(); len(constructors) > 0 && len(constructors[0].Signature.Params) == 0 {
		return constructors[0]
	}
	return nil
}

// Constructors lists the public ones, the shortest first.
func (t *Type) Constructors() (found []*Method) {
	if t.Def != nil && t.IsConcrete() {
		for _, d := range t.Def.Named(".ctor") {
			if d.IsPublic() && d.Module == t.Def.Module {
				found = append(found, t.Method(d))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *Method) int { return len(a.Signature.Params) - len(b.Signature.Params) })
	return found
}

// Initialiser is the static constructor, or nil.
func (t *Type) Initialiser() *Method {
	if t.Def != nil {
		if found := t.Def.Named(".cctor"); len(found) > 0 {
			return t.Method(found[0])
		}
	}
	return nil
}

// Scope is where the method's signature is resolved.
func (m *Method) Scope() Scope { return Scope{m.Module, m.Owner.Args, m.Args} }

// Params are the types of the parameters, the receiver first.
func (m *Method) Params() []*Type {
	if m.params == nil {
		params := m.Scope().Types(m.Signature.Params)
		if m.Signature.HasThis {
			params = append([]*Type{m.Owner.Receiver()}, params...)
		}
		m.params = params
	}
	return m.params
}

// Receiver is the type of this in its methods.
func (t *Type) Receiver() *Type {
	if t.IsValue() {
		return t.Derived(md.ByRef, 0)
	}
	return t
}

// Result is the type of the result, which may be void.
func (m *Method) Result() *Type { return m.Scope().Resolve(m.Signature.Result) }

// String is the method's name in C#, with its class and its type arguments.
func (m *Method) String() string {
	name := m.Owner.String() + "." + m.Name
	if m.Owner.Def != nil && len(m.Owner.Args) == 0 {
		name = strings.ReplaceAll(m.Owner.Def.Name, "+", ".") + "." + m.Name
	}
	if len(m.Args) > 0 {
		name += "<" + Join(m.Args) + ">"
	}
	return name
}

// Field is a field of a type.
type Field struct {
	*Module
	Row   md.Token
	Owner *Type
	Name  string
	flags uint32
	typ   *Type
}

// The flags of a field.
func (f *Field) IsPublic() bool   { return f.flags&7 == 6 }
func (f *Field) IsStatic() bool   { return f.flags&0x10 != 0 }
func (f *Field) IsReadOnly() bool { return f.flags&0x20 != 0 }
func (f *Field) IsConstant() bool { return f.flags&0x40 != 0 }
func (f *Field) HasData() bool    { return f.flags&0x100 != 0 }

// IsInternal reports whether only its own assembly, and the friends of that, can name it.
func (f *Field) IsInternal() bool { return f.flags&7 <= 3 }

// IsPrivate reports whether only its own class, and those nested in it, can name it.
func (f *Field) IsPrivate() bool { return f.flags&7 <= 1 }

// Type is the type of its values.
func (f *Field) Type() *Type {
	if f.typ == nil {
		f.typ = Scope{Module: f.Module, Class: f.Owner.Args}.Resolve(md.FieldTypeOf(f.Blob(f.Row, md.FieldSignature)))
	}
	return f.typ
}

// Value is the bits of a constant of an enum.
func (f *Field) Value() uint64 {
	for _, row := range f.Where(md.ConstantParent, f.Row) {
		return md.Bits(f.Blob(row, md.ConstantValue), f.Type().Underlying().Kind.Size())
	}
	return 0
}

// Setter is the public setter of the automatic property that the field belongs to, or nil.
func (f *Field) Setter() *Method {
	if name, automatic := strings.CutSuffix(f.Name, ">k__BackingField"); automatic && name != "" {
		for _, d := range f.Owner.Def.Named("set_" + name[1:]) {
			if d.IsPublic() && len(d.Signature.Params) == 1 {
				return f.Owner.Method(d)
			}
		}
	}
	return nil
}

// Settable reports whether any caller can give the field any value.
func (f *Field) Settable() bool { return f.IsPublic() && !f.IsReadOnly() || f.Setter() != nil }

// Fields lists the type's own fields, static ones too.
func (t *Type) Fields() []*Field {
	if t.fields != nil || t.Def == nil {
		return t.fields
	}
	fields := []*Field{}
	add := func(m *Module, class md.Token, instance bool) {
		for _, row := range m.List(class, md.TypeFields) {
			f := &Field{Module: m, Row: row, Owner: t, Name: m.Text(row, md.FieldName), flags: m.Number(row, md.FieldFlags)}
			if instance || f.IsStatic() {
				fields = append(fields, f)
			}
		}
	}
	if add(t.Def.Module, t.Def.Row, !t.Def.replaced()); t.Def.replaced() {
		add(t.universe.Models, t.Def.model, true)
	}
	t.fields = fields
	return fields
}

// InstanceFields lists the fields that the type itself adds to an object.
func (t *Type) InstanceFields() []*Field {
	return slices.DeleteFunc(slices.Clone(t.Fields()), (*Field).IsStatic)
}

// ObjectFields yields the instance fields of the type, and then those of its base classes.
func (t *Type) ObjectFields(yield func(*Field) bool) {
	for class := range t.Ancestry {
		for _, f := range class.InstanceFields() {
			if !yield(f) {
				return
			}
		}
	}
}

// Field finds a field by name, perhaps in a base class.
func (t *Type) Field(name string) *Field {
	for owner := range t.Ancestry {
		if i := slices.IndexFunc(owner.Fields(), func(f *Field) bool { return f.Name == name }); i >= 0 {
			return owner.Fields()[i]
		}
	}
	md.Fail("the field %s.%s", t, name)
	return nil
}
