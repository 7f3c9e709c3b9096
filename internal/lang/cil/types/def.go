package types

import (
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
)

// Def is the definition of a type, which may be generic.
type Def struct {
	*Module
	Row md.Token
	// Name is the full name, as in System.Collections.Generic.List`1+Enumerator.
	Name    string
	flags   uint32
	model   md.Token // the class of the models that adds to it, if any
	members map[string][]*MethodDef
}

func (m *Module) newDef(row md.Token, name string) *Def {
	d := &Def{Module: m, Row: row, Name: name, flags: m.Number(row, md.TypeFlags)}
	if model, ok := m.universe.models[name]; ok && m.Library && m != m.universe.Models {
		if _, fallback := m.universe.Models.Attribute(model, "FallbackAttribute"); !fallback {
			d.model = model
		}
	}
	return d
}

// IsInterface, IsAbstract and IsSealed read the flags.
func (d *Def) IsInterface() bool { return d.flags&0x20 != 0 }
func (d *Def) IsAbstract() bool  { return d.flags&0x80 != 0 }
func (d *Def) IsSealed() bool    { return d.flags&0x100 != 0 }

// BeforeFieldInit reports whether only its static fields, and not its methods, wait for its static constructor.
func (d *Def) BeforeFieldInit() bool { return d.flags&0x100000 != 0 }

// Is reports whether it is the library's type of that name.
func (d *Def) Is(name string) bool { return d != nil && d.Name == name && d.Library }

// Visible reports whether other assemblies can name it.
func (d *Def) Visible() bool {
	const public, nestedPublic, family, familyOrAssembly = 1, 2, 4, 7
	visibility, outer := d.flags&7, d.Outer()
	if outer == nil {
		return visibility == public
	}
	return (visibility == nestedPublic || visibility == family || visibility == familyOrAssembly) && outer.Visible()
}

// Outer is the type that it is nested in, or nil.
func (d *Def) Outer() *Def {
	for _, row := range d.Where(md.Nested, d.Row) {
		return d.Def(d.Ref(row, md.Enclosing))
	}
	return nil
}

// Parameters lists its generic parameters.
func (d *Def) Parameters() []md.Token { return d.Where(md.GenericOwner, d.Row) }

// replaced reports whether a model's instance fields take the place of its own.
func (d *Def) replaced() (replaced bool) {
	if d.model != 0 {
		_, replaced = d.universe.Models.Attribute(d.model, "OwnFieldsAttribute")
	}
	return replaced
}

// MethodDef is the definition of a method.
type MethodDef struct {
	*Module
	Row       md.Token
	Def       *Def
	Name      string
	Signature md.Signature
	flags     uint32
	body      *md.Body
}

// The flags of a method.
func (d *MethodDef) IsPublic() bool    { return d.flags&7 == 6 }
func (d *MethodDef) IsProtected() bool { return d.flags&7 == 4 || d.flags&7 == 5 }
func (d *MethodDef) IsPrivate() bool   { return d.flags&7 <= 1 }
func (d *MethodDef) IsStatic() bool    { return d.flags&0x10 != 0 }
func (d *MethodDef) IsFinal() bool     { return d.flags&0x20 != 0 }
func (d *MethodDef) IsVirtual() bool   { return d.flags&0x40 != 0 }
func (d *MethodDef) isNewSlot() bool   { return d.flags&0x100 != 0 }
func (d *MethodDef) IsAbstract() bool  { return d.flags&0x400 != 0 }

// IsConstructor reports whether it is an instance constructor.
func (d *MethodDef) IsConstructor() bool { return d.Name == ".ctor" }

// IsInitialiser reports whether it is a static constructor, which has the initialisers of the static fields too.
func (d *MethodDef) IsInitialiser() bool { return d.Name == ".cctor" }

// Code decodes the body, or returns nil if there is none.
func (d *MethodDef) Code() *md.Body {
	if d.body == nil && d.HasBody(d.Row) {
		d.body = d.Body(d.Row)
	}
	return d.body
}

// Parameters lists its generic parameters.
func (d *MethodDef) Parameters() []md.Token { return d.Where(md.GenericOwner, d.Row) }

// ParamNames has a name for each parameter, the receiver first.
func (d *MethodDef) ParamNames() []string {
	names := slices.Repeat([]string{"_"}, len(d.Signature.Params))
	var rows []md.Token
	if d.Row != 0 { // else it was made up
		rows = d.List(d.Row, md.MethodParams)
	}
	for _, row := range rows {
		if i := int(d.Number(row, md.ParamSequence)); 0 < i && i <= len(names) {
			names[i-1] = d.Text(row, md.ParamName)
		}
	}
	if d.Signature.HasThis {
		return append([]string{"this"}, names...)
	}
	return names
}

// IsOut reports whether a parameter, counted from 0 after the receiver, is declared out.
func (d *MethodDef) IsOut(index int) bool {
	return slices.ContainsFunc(d.List(d.Row, md.MethodParams), func(row md.Token) bool {
		return int(d.Number(row, md.ParamSequence)) == index+1 && d.Number(row, md.ParamFlags)&3 == 2
	})
}

func (m *Module) methodDef(row md.Token) *MethodDef {
	if m.methods[row] == nil {
		m.methods[row] = &MethodDef{
			Module: m, Row: row, Def: m.Def(m.Lister(md.TypeMethods, row)), Name: m.Text(row, md.MethodName),
			Signature: md.MethodSignatureOf(m.Blob(row, md.MethodSignature)), flags: m.Number(row, md.MethodFlags),
		}
	}
	return m.methods[row]
}

// Methods lists its own methods, in order.
func (d *Def) Methods() (methods []*MethodDef) {
	for _, row := range d.List(d.Row, md.TypeMethods) {
		methods = append(methods, d.methodDef(row))
	}
	return methods
}

// Named lists the methods with a name: its own, then those of its model.
func (d *Def) Named(name string) []*MethodDef {
	found, known := d.members[name]
	if known {
		return found
	} else if d.members == nil {
		d.members = map[string][]*MethodDef{}
	}
	add := func(m *Module, class md.Token) {
		for _, row := range m.List(class, md.TypeMethods) {
			if m.Text(row, md.MethodName) == name {
				method := m.methodDef(row)
				if method.Def != d { // the model of a class outside the core library
					method = new(*method)
					method.Def = d
				}
				found = append(found, method)
			}
		}
	}
	if add(d.Module, d.Row); d.model != 0 {
		add(d.universe.Models, d.model)
	}
	d.members[name] = found
	return found
}

// Sibling is the method of a model that has d's signature and another name, or nil.
func (d *MethodDef) Sibling(name string) *MethodDef {
	for _, other := range d.Def.Named(name) {
		if other.Module == d.universe.Models && other.spell(other.Signature, nil) == d.spell(d.Signature, nil) {
			return other
		}
	}
	return nil
}

// Modelled is the method whose body runs for d.
func (d *MethodDef) Modelled() *MethodDef {
	if d.Def.model != 0 {
		if model := d.Sibling(d.Name); model != nil {
			return model
		}
	}
	return d
}

// spell writes a signature so that those of different modules can be compared. With args, they replace the variables of the class.
func (m *Module) spell(s md.Signature, args []*Type) string {
	var text strings.Builder
	var write func(t md.Type)
	write = func(t md.Type) {
		switch {
		case t.Element == md.Var && t.Number < len(args):
			text.WriteString(args[t.Number].spelling())
			return
		case t.Token != 0:
			text.WriteString(m.nameOf(t.Token, 0))
		case primitiveNames[t.Element] != "":
			text.WriteString(primitiveNames[t.Element])
		default:
			text.Write([]byte{byte(t.Element), byte(t.Number)})
		}
		for _, arg := range t.Args {
			text.WriteByte('<')
			write(arg)
		}
		text.WriteByte(';')
	}
	text.WriteByte(byte(s.Generics))
	for _, t := range append(slices.Clip(s.Params), s.Result) {
		write(t)
	}
	return text.String()
}

func (t *Type) spelling() string {
	switch {
	case t.Elem != nil:
		return string([]byte{byte(t.Kind), byte(t.Rank), '<'}) + t.Elem.spelling() + ";"
	case t.Def == nil:
		return t.Key + ";"
	}
	text := t.Def.Name
	for _, arg := range t.Args {
		text += "<" + arg.spelling()
	}
	return text + ";"
}

// IsEntryPoint reports whether any program can make a call that starts in the method.
func (d *MethodDef) IsEntryPoint() bool {
	return d.IsPublic() && d.Def.Visible() && (!d.IsConstructor() || !d.Def.IsAbstract()) || d.Row == d.EntryPoint
}
