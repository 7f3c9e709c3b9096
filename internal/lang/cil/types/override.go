package types

import (
	"slices"

	md "cosym/internal/lang/cil/metadata"
)

// Override is what a virtual call of m runs on an object of the type (II.10.3, II.12.2), or nil.
func (t *Type) Override(m *Method) *Method {
	if m.Owner.IsInterface() && t.Kind == md.Vector && len(m.Owner.Args) == 1 {
		return t.universe.Library("Cosym.ArrayInterfaces").Find(m.Name, len(m.Params()), m.Owner.Args[0])
	} else if found := t.Dispatch(m); found != nil && !found.IsAbstract() {
		return found
	}
	return nil
}

// Overridable is the method by which a subclass in another assembly can answer a virtual call of m, or nil.
func (t *Type) Overridable(m *Method) *Method {
	if m.Owner.IsInterface() && m.Def.Visible() { // it may list the interface again
		return m
	} else if found := t.Dispatch(m); found != nil && found.IsOverridable() && !found.Owner.IsInterface() {
		return found
	}
	return nil
}

// IsOverridable reports whether a subclass in another assembly can override the method.
func (d *MethodDef) IsOverridable() bool { return d.IsVirtual() && !d.IsFinal() && d.isInherited() }

func (d *MethodDef) isInherited() bool { return d.IsPublic() || d.IsProtected() || d.HasFriends() }

// HasFriends reports whether other assemblies may use what is internal to the module.
func (m *Module) HasFriends() bool {
	_, found := m.Attribute(md.Assembly.Row(1), "InternalsVisibleToAttribute")
	return found
}

// IsExtensible reports whether another assembly can derive from the type, or implement it.
func (d *Def) IsExtensible() bool {
	return !d.IsSealed() && (d.Visible() || d.HasFriends()) &&
		(d.IsInterface() || slices.ContainsFunc(d.Named(".ctor"), (*MethodDef).isInherited)) &&
		!(d.IsAbstract() && slices.ContainsFunc(d.Generic().Abstract(), func(m *Method) bool { return !m.isInherited() }))
}

// Dispatch is Override, but may give an abstract method, and knows nothing of the generic interfaces of arrays.
func (t *Type) Dispatch(m *Method) *Method {
	var found *Method
	if !m.Owner.IsInterface() {
		found = t.classOverride(m)
	} else if found = t.implementation(m); found == nil {
		found = t.defaultImplementation(m)
	}
	if found == nil {
		return nil
	}
	return found.Owner.Method(found.MethodDef, m.Args...)
}

func (m *Method) matches(other *Method) bool {
	return m.spell(m.Signature, m.Owner.Args) == other.spell(other.Signature, other.Owner.Args)
}

// declared is an inherited method, or one of a listed interface, as the type's definition sees it.
// There M(T) and M(int) differ, even if T is int.
func (t *Type) declared(m *Method) *Method {
	if len(t.Args) == 0 {
		return m
	}
	generic := t.Def.Generic()
	owners := slices.Collect(generic.Ancestry)
	if m.Owner.IsInterface() {
		owners = generic.Listed()
	}
	for _, owner := range owners {
		if owner.Def == m.Def && owner.substitute(generic.Args, t.Args) == m.Owner {
			return owner.Method(m.MethodDef)
		}
	}
	return m
}

// namesake is the type's own virtual method with the name of m and, as the definition of the heir sees both, its signature. It may be nil.
func (t *Type) namesake(m *Method, heir *Type) *Method {
	if t.Def != nil {
		for _, d := range t.Def.Named(m.Name) {
			if own := t.Method(d); d.IsVirtual() && d.Module == t.Def.Module && own.matches(m) && heir.declared(own).matches(heir.declared(m)) {
				return own
			}
		}
	}
	return nil
}

// slot is the method that m overrides by name and that overrides none itself.
func (m *Method) slot() *Method {
	if !m.isNewSlot() {
		for base := range m.Owner.Base().Ancestry {
			if inherited := base.namesake(m, m.Owner); inherited != nil {
				return inherited.slot()
			}
		}
	}
	return m.Owner.Method(m.MethodDef)
}

// explicit is the body that the type names for a declaration that is wanted, or nil.
func (t *Type) explicit(name string, wanted func(declared *Method) bool) *Method {
	if t.Def == nil {
		return nil
	}
	for _, row := range t.Def.Where(md.OverrideClass, t.Def.Row) {
		declared, column := t.Def.Ref(row, md.OverrideDeclaration), md.MemberName
		if declared.Table() == md.MethodDef {
			column = md.MethodName
		}
		if t.Def.Text(declared, column) == name && wanted(t.scope().Callee(declared)) {
			body := t.Def.Ref(row, md.OverrideBody)
			if body.Table() == md.MethodDef && t.Def.methodDef(body).Def == t.Def {
				return t.Method(t.Def.methodDef(body))
			}
			return t.scope().Callee(body)
		}
	}
	return nil
}

func (t *Type) classOverride(m *Method) *Method {
	slot := m.slot()
	for class := range t.Ancestry {
		if body := class.explicit(m.Name, func(declared *Method) bool { return declared.slot() == slot }); body != nil && body.slot() != slot {
			return t.classOverride(body)
		} else if own := class.namesake(slot, class); own != nil && own.slot() == slot {
			return own
		}
	}
	return nil
}

// implementation looks in each class for the very interface, and then for one that passes for it by variance.
func (t *Type) implementation(m *Method) *Method {
	for class := range t.Ancestry {
		listed := slices.DeleteFunc(slices.Clone(class.Listed()), func(i *Type) bool { return !(relation{}).variant(i, m.Owner) })
		if slices.Contains(listed, m.Owner) {
			listed = []*Type{m.Owner}
		}
		for _, i := range listed {
			declared := i.Method(m.MethodDef)
			for holder := range class.Ancestry {
				found := holder.explicit(m.Name, func(other *Method) bool { return other == declared })
				if own := holder.namesake(declared, class); found == nil && own != nil && own.IsPublic() {
					found = own
				}
				if found != nil && found.IsVirtual() {
					return t.classOverride(found)
				} else if found != nil {
					return found
				} else if class.Base().lists(i) { // listing it again binds only the class's own methods
					break
				}
			}
		}
	}
	return nil
}

func (t *Type) lists(i *Type) bool {
	for class := range t.Ancestry {
		if slices.Contains(class.Listed(), i) {
			return true
		}
	}
	return false
}

// defaultImplementation is the body in the most specific interface that has one.
func (t *Type) defaultImplementation(m *Method) *Method {
	best := m
	for class := range t.Ancestry {
		for _, i := range class.Listed() {
			body := i.explicit(m.Name, func(declared *Method) bool { return declared == m.Owner.Method(m.MethodDef) })
			if body != nil && i.AssignableTo(best.Owner) {
				best = body
			}
		}
	}
	return best
}

// Abstract lists the methods that a class must define to extend or implement the type.
func (t *Type) Abstract() (methods []*Method) {
	owners := slices.Collect(t.Ancestry)
	if t.IsInterface() {
		owners = append(owners, t.Listed()...)
	}
	for _, owner := range owners {
		for _, d := range owner.Def.Methods() {
			if m := owner.Method(d); d.IsAbstract() && (t.IsInterface() || t.classOverride(m) == m) {
				methods = append(methods, m)
			}
		}
	}
	return methods
}
