package types

import md "cosym/internal/lang/cil/metadata"

// Scope resolves the tokens of a module, inside a class and a method that may be generic.
type Scope struct {
	*Module
	Class, Method []*Type
}

// Type resolves a TypeDef, a TypeRef or a TypeSpec.
func (s Scope) Type(token md.Token) *Type {
	if token.Table() == md.TypeSpec {
		return s.Resolve(md.TypeOf(s.Blob(token, md.TypeSpecSignature)))
	}
	return s.Def(token).Of()
}

// Types resolves a list.
func (s Scope) Types(list []md.Type) []*Type {
	types := make([]*Type, len(list))
	for i, t := range list {
		types[i] = s.Resolve(t)
	}
	return types
}

// Resolve gives the type that a signature spells.
func (s Scope) Resolve(t md.Type) *Type {
	switch t.Element {
	case md.Class, md.ValueType, md.Instance:
		return s.Def(t.Token).Of(s.Types(t.Args)...)
	case md.Var, md.MethodVar:
		args := s.Class
		if t.Element == md.MethodVar {
			args = s.Method
		}
		if t.Number >= len(args) {
			md.Fail("a type parameter that is not declared")
		}
		return args[t.Number]
	case md.Pointer, md.ByRef, md.Vector, md.Array:
		return s.Resolve(t.Args[0]).Derived(t.Element, t.Number)
	case md.FnPtr:
		return s.universe.Primitive(md.I)
	}
	return s.universe.Primitive(t.Element)
}

// ArrayMethod tells whether a token is one of the methods that the runtime gives each array type, and which.
func (s Scope) ArrayMethod(token md.Token) (array *Type, name string, params int) {
	if token.Table() == md.MemberRef {
		if parent := s.Ref(token, md.MemberParent); parent.Table() == md.TypeSpec && s.Type(parent).IsArray() {
			return s.Type(parent), s.Text(token, md.MemberName), len(md.MethodSignatureOf(s.Blob(token, md.MemberSignature)).Params)
		}
	}
	return nil, "", 0
}

// Callee resolves a MethodDef, a MemberRef or a MethodSpec.
func (s Scope) Callee(token md.Token) *Method {
	var args []*Type
	if token.Table() == md.MethodSpec {
		args, token = s.Types(md.TypesOf(s.Blob(token, md.SpecArguments))), s.Ref(token, md.SpecMethod)
	}
	var owner *Type
	var name string
	var signature md.Signature
	if token.Table() == md.MethodDef {
		d := s.methodDef(token)
		if owner, name, signature = d.Def.Of(), d.Name, d.Signature; s.Module != s.universe.Models {
			return owner.Method(d, args...)
		}
	} else {
		name, signature = s.Text(token, md.MemberName), md.MethodSignatureOf(s.Blob(token, md.MemberSignature))
		if signature.VarArgs {
			md.Fail("a call of %s with __arglist", name)
		}
		owner = s.Type(s.Ref(token, md.MemberParent))
	}
	spelling := s.spell(signature, nil)
	for t := range owner.Ancestry {
		if t.Def == nil {
			continue
		}
		for _, d := range t.Def.Named(name) {
			if d.spell(d.Signature, nil) == spelling && d.Signature.HasThis == signature.HasThis {
				return t.Method(d, args...)
			}
		}
		if name == ".ctor" {
			if t.Def.Module == s.universe.Models && t.Base() != nil && t.AssignableTo(s.universe.Library("System.Exception")) {
				// The exceptions that stand in for a runtime's keep nothing, so any constructor will do.
				return t.Method(&MethodDef{Module: s.Module, Def: t.Def, Name: name, Signature: signature, body: &md.Body{Code: []md.Instruction{{Op: md.Ret}}}})
			}
			break
		}
	}
	if s.universe.core == nil {
		md.Fail("%s.%s (no .NET runtime is installed to read it from)", owner, name)
	}
	md.Fail("%s.%s (there is no such method: is its assembly another version?)", owner, name)
	return nil
}

// Member resolves a Field or a MemberRef to one.
func (s Scope) Member(token md.Token) *Field {
	var f *Field
	if token.Table() != md.Field {
		f = s.Type(s.Ref(token, md.MemberParent)).Field(s.Text(token, md.MemberName))
	} else {
		owner := s.Def(s.Lister(md.TypeFields, token)).Of()
		for _, own := range owner.Fields() {
			if own.Module == s.Module && own.Row == token {
				return own
			}
		}
		f = owner.Field(s.Text(token, md.FieldName))
	}
	if models := s.universe.Models; f.Module == models && s.Module != models {
		md.Fail("the field %s.%s", f.Owner, f.Name) // its namesake in a model may mean something else
	}
	return f
}

// IsArrayMethod reports whether ArrayMethod knows a token.
func (s Scope) IsArrayMethod(token md.Token) bool {
	array, _, _ := s.ArrayMethod(token)
	return array != nil
}
