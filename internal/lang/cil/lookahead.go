package cil

import (
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// lookahead finds the program's methods that may run, on any path, once some have. Each is read with its type parameters open.
type lookahead struct {
	methods map[*types.MethodDef]bool
	defs    map[*types.Def]bool
	waiting []*types.MethodDef
}

func newLookahead() lookahead {
	return lookahead{methods: map[*types.MethodDef]bool{}, defs: map[*types.Def]bool{}}
}

func (l *lookahead) add(d *types.MethodDef) {
	if !d.Library && !l.methods[d] {
		l.methods[d], l.waiting = true, append(l.waiting, d)
	}
}

func (l *lookahead) addMethod(m *types.Method) {
	l.add(m.MethodDef)
	for _, t := range append(slices.Clip(m.Args), m.Owner) {
		l.addType(t)
	}
}

// addType adds what can run without being named: constructors, overrides, and the static members of interfaces.
func (l *lookahead) addType(t *types.Type) {
	if t == nil {
		return
	}
	for _, part := range append(slices.Clip(t.Args), t.Elem) {
		l.addType(part)
	}
	if t.Def == nil || t.Def.Library || l.defs[t.Def] {
		return
	}
	l.defs[t.Def] = true
	for _, related := range append(slices.Clip(t.Listed()), t.Base()) {
		l.addType(related)
	}
	for _, f := range t.InstanceFields() {
		l.addType(f.Type())
	}
	for _, d := range t.Def.Methods() {
		if d.IsVirtual() || d.IsConstructor() || d.Name == ".cctor" || d.IsStatic() && len(t.Listed()) > 0 {
			l.add(d)
		}
	}
}

// outsideCall names a call among them that may touch the outside world, if there is one.
func (l *lookahead) outsideCall() string {
	for i := 0; i < len(l.waiting); i++ {
		m := l.waiting[i].Generic()
		if m.Code() == nil {
			if !m.IsAbstract() && !m.Owner.IsDelegate() {
				return m.String()
			}
			continue
		}
		for _, in := range m.Code().Code {
			switch scope := m.Scope(); {
			case in.Op == md.Calli:
				return "a call through a function pointer"
			case in.Op.NamesField():
				l.addType(scope.Member(in.Token()).Owner)
			case in.Op == md.Box || in.Op == md.Constrained || in.Op == md.Newarr:
				l.addType(scope.Type(in.Token()))
			case in.Op.NamesMethod() && !scope.IsArrayMethod(in.Token()):
				callee := scope.Callee(in.Token())
				if l.addMethod(callee); callee.Library && !onlyComputes(callee) {
					return callee.String()
				}
			}
		}
	}
	return ""
}

var (
	harmlessNamespaces = []string{
		"Cosym", "System", "System.Buffers", "System.Buffers.Binary", "System.Collections", "System.Collections.Generic", "System.Collections.ObjectModel",
		"System.Globalization", "System.Linq", "System.Numerics", "System.Runtime.CompilerServices", "System.Text",
	}
	harmlessClasses = []string{"System.Threading.Interlocked", "System.Threading.Monitor", "System.Threading.Volatile", "System.Runtime.InteropServices.MemoryMarshal"}
	// Of these, only the properties are harmless.
	powerfulClasses = []string{"System.Activator", "System.AppContext", "System.AppDomain", "System.Environment"}
)

// onlyComputes reports whether a method of the library is known to use no file, network or process, and to call nothing by its name.
func onlyComputes(m *types.Method) bool {
	class := m.Def.Name
	if slices.Contains(powerfulClasses, class) || class == "System.Reflection.MemberInfo" {
		return strings.HasPrefix(m.Name, "get_")
	}
	namespace := class[:max(strings.LastIndex(class, "."), 0)]
	return slices.Contains(harmlessClasses, class) || slices.Contains(harmlessNamespaces, namespace) && m.Name != "InvokeMember" && m.Name != "CreateDelegate"
}
