package types

import (
	"fmt"
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
)

// Type is a type with all its arguments.
type Type struct {
	// Kind is that of a primitive, Void, Class, ValueType, Vector, Array, Pointer, ByRef, or Var for a type that stands for any.
	Kind md.Element
	Def  *Def
	Args []*Type
	Elem *Type
	Rank int
	// Key tells it from all other types, in any build.
	Key string
	// Open says that it is a Var, or is made from one.
	Open bool

	universe   *Universe
	variable   *variable
	base       *Type
	interfaces []*Type
	fields     []*Field
	methods    map[methodKey]*Method
}

var primitiveNames = map[md.Element]string{
	md.Void: "System.Void", md.Boolean: "System.Boolean", md.Char: "System.Char", md.I1: "System.SByte", md.U1: "System.Byte",
	md.I2: "System.Int16", md.U2: "System.UInt16", md.I4: "System.Int32", md.U4: "System.UInt32", md.I8: "System.Int64",
	md.U8: "System.UInt64", md.R4: "System.Single", md.R8: "System.Double", md.I: "System.IntPtr", md.U: "System.UIntPtr",
	md.String: "System.String", md.Object: "System.Object", md.TypedByRef: "System.TypedReference",
}

// Primitive is the type that an element names by itself.
func (u *Universe) Primitive(e md.Element) *Type { return u.Library(primitiveNames[e]) }

// maxKey ends generic code that instantiates itself with ever larger types.
const maxKey = 4000

func (u *Universe) intern(t Type, complete func(*Type)) *Type {
	if len(t.Key) > maxKey {
		md.Fail("a generic type that nests so deeply")
	} else if u.types[t.Key] == nil {
		t.universe, t.methods = u, map[methodKey]*Method{}
		t.Open = t.Kind == md.Var || t.Elem != nil && t.Elem.Open || slices.ContainsFunc(t.Args, func(arg *Type) bool { return arg.Open })
		if complete != nil {
			complete(&t)
		}
		u.types[t.Key] = &t
	}
	return u.types[t.Key]
}

func keysOf(types []*Type) (keys string) {
	for _, t := range types {
		keys += "<" + t.Key + ">"
	}
	return keys
}

// Of instantiates a definition.
func (d *Def) Of(args ...*Type) *Type {
	key := d.Name + keysOf(args)
	if d.Module != d.universe.core {
		key = "[" + d.Module.Name + d.Digest + "]" + key
	}
	return d.universe.intern(Type{Kind: md.Class, Def: d, Args: args, Key: key}, func(t *Type) {
		if len(args) != len(d.Parameters()) {
			md.Fail("%s with %d type arguments", d.Name, len(args))
		} else if base := d.baseName(); base == "System.Enum" || base == "System.ValueType" && !d.Is("System.Enum") {
			t.Kind = md.ValueType
		}
		for element, name := range primitiveNames {
			if t.Kind == md.ValueType && element != md.TypedByRef && d.Is(name) {
				t.Kind = element
			}
		}
	})
}

func (d *Def) baseName() string {
	if base := d.Ref(d.Row, md.TypeBase); base.Row() != 0 && base.Table() != md.TypeSpec {
		return d.nameOf(base, 0)
	}
	return ""
}

// Derived is a Vector, Pointer or ByRef of the type, or an Array of some rank.
func (t *Type) Derived(kind md.Element, rank int) *Type {
	return t.universe.intern(Type{Kind: kind, Elem: t, Rank: rank, Key: fmt.Sprint(t.Key, "/", kind, ".", rank)}, nil)
}

// Vector is the type of its ordinary arrays.
func (t *Type) Vector() *Type { return t.Derived(md.Vector, 0) }

// Is reports whether it is the library's type of that name, or an instance of it.
func (t *Type) Is(name string) bool { return t != nil && t.Def.Is(name) }

// IsArray reports whether it is an array of any rank.
func (t *Type) IsArray() bool { return t.Kind == md.Vector || t.Kind == md.Array }

// IsReference reports whether its values are references to objects. Those of a Var are handled as if they were.
func (t *Type) IsReference() bool { return t.Kind == md.Class || t.Kind == md.Var || t.IsArray() }

// IsValue reports whether it is a primitive, an enum or a struct.
func (t *Type) IsValue() bool { return t.Def != nil && t.Kind != md.Class }

// IsScalar reports whether it is a primitive or an enum, whose values are one word.
func (t *Type) IsScalar() bool { return t.Underlying().Kind.Size() > 0 }

// IsInterface reports whether it is an interface.
func (t *Type) IsInterface() bool { return t.Def != nil && t.Def.IsInterface() }

// IsEnum reports whether it is an enumeration.
func (t *Type) IsEnum() bool { return t.Kind == md.ValueType && t.Def.baseName() == "System.Enum" }

// IsDelegate reports whether it is a delegate type.
func (t *Type) IsDelegate() bool {
	return t.Def != nil && t.Def.baseName() == "System.MulticastDelegate"
}

// IsSpan reports whether it is a Span or a ReadOnlySpan.
func (t *Type) IsSpan() bool { return t.Is("System.Span`1") || t.Is("System.ReadOnlySpan`1") }

// IsNullable reports whether it is a Nullable.
func (t *Type) IsNullable() bool { return t.Is("System.Nullable`1") }

// IsConcrete reports whether an object may have exactly this type.
func (t *Type) IsConcrete() bool { return t.IsArray() || t.Def != nil && !t.Def.IsAbstract() }

// Underlying is the primitive that an enum is stored as, and any other type itself.
func (t *Type) Underlying() *Type {
	if t.IsEnum() {
		if fields := t.InstanceFields(); len(fields) == 1 && fields[0].Type().Kind.Size() > 0 {
			return fields[0].Type()
		}
		md.Fail("the damaged enum %s", t)
	}
	return t
}

// Base is the class that it extends, or nil.
func (t *Type) Base() *Type {
	switch u := t.universe; {
	case t.base != nil, t.Is("System.Object"):
	case t.IsArray():
		t.base = u.Library("System.Array")
	case t.Def == nil:
	case t.Def.Ref(t.Def.Row, md.TypeBase).Row() != 0:
		base := t.scope().Type(t.Def.Ref(t.Def.Row, md.TypeBase))
		t.base = base
		for depth := 0; base != nil; base, depth = base.base, depth+1 {
			if base.Def == t.Def && base.Key == t.Key || depth > maxNesting || base.Kind != md.Class {
				t.base = nil
				md.Fail("%s, whose base classes are damaged,", t)
			}
		}
	}
	return t.base
}

// Ancestry yields the type and then its base classes.
func (t *Type) Ancestry(yield func(*Type) bool) {
	for depth := 0; t != nil && yield(t); t, depth = t.Base(), depth+1 {
		if depth > maxNesting {
			md.Fail("%s, whose base classes are damaged,", t)
		}
	}
}

func (t *Type) scope() Scope { return Scope{Module: t.Def.Module, Class: t.Args} }

// Listed is the interfaces that the type itself lists, and those that they extend. One that cannot be found is left out, since no code can test for it.
func (t *Type) Listed() []*Type {
	if t.interfaces != nil {
		return t.interfaces
	}
	t.interfaces = []*Type{}
	add := func(find func() *Type) {
		_ = md.Try(func() {
			listed := find()
			for _, i := range append([]*Type{listed}, listed.Listed()...) {
				if !slices.Contains(t.interfaces, i) {
					t.interfaces = append(t.interfaces, i)
				}
			}
		})
	}
	if t.Kind == md.Vector && t.Elem.Kind != md.Pointer {
		add(func() *Type { return t.universe.Library("System.Collections.Generic.IList`1", t.Elem) })
		add(func() *Type { return t.universe.Library("System.Collections.Generic.IReadOnlyList`1", t.Elem) })
	} else if t.Def != nil {
		for _, row := range t.Def.Where(md.Implementer, t.Def.Row) {
			add(func() *Type { return t.scope().Type(t.Def.Ref(row, md.Implemented)) })
		}
	}
	return t.interfaces
}

var keywords = map[string]string{
	"System.Void": "void", "System.Boolean": "bool", "System.Char": "char", "System.SByte": "sbyte", "System.Byte": "byte",
	"System.Int16": "short", "System.UInt16": "ushort", "System.Int32": "int", "System.UInt32": "uint", "System.Int64": "long",
	"System.UInt64": "ulong", "System.Single": "float", "System.Double": "double", "System.String": "string",
	"System.Object": "object", "System.Decimal": "decimal",
}

// String is the type as C# writes it.
func (t *Type) String() string {
	switch {
	case t.Kind == md.Var:
		return t.variable.name
	case t.Kind == md.Pointer:
		return t.Elem.String() + "*"
	case t.Kind == md.ByRef:
		return "ref " + t.Elem.String()
	case t.IsArray():
		elem, ranks := t.Innermost()
		return elem.String() + ranks
	case t.IsNullable():
		return t.Args[0].String() + "?"
	case t.Def.Library && keywords[t.Def.Name] != "":
		return keywords[t.Def.Name]
	}
	parts, args := strings.Split(t.Def.Name, "+"), t.Args
	for i, part := range parts {
		var arity int
		if name, count, generic := strings.Cut(part, "`"); generic {
			_, _ = fmt.Sscan(count, &arity)
			arity = max(0, min(arity, len(args)))
			parts[i], args = name+"<"+Join(args[:arity])+">", args[arity:]
		}
	}
	return strings.Join(parts, ".")
}

// Innermost takes an array type apart as C# writes it: int[][,] is int and "[][,]".
func (t *Type) Innermost() (elem *Type, ranks string) {
	for ; t.IsArray(); t = t.Elem {
		ranks += "[" + strings.Repeat(",", max(t.Rank-1, 0)) + "]"
	}
	return t, ranks
}

// Join lists types as C# does.
func Join(types []*Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}
