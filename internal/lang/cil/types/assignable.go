package types

import (
	"slices"

	md "cosym/internal/lang/cil/metadata"
)

// AssignableTo reports whether an object of the type, boxed if need be, passes a cast to another, whatever each Var stands for.
func (t *Type) AssignableTo(to *Type) bool { return relation{}.assignable(t, to) }

// MayBeAssignableTo is AssignableTo for some choice of what each Var stands for. It errs towards true.
func (t *Type) MayBeAssignableTo(to *Type) bool { return relation{lenient: true}.assignable(t, to) }

type relation struct {
	lenient bool
	depth   int
}

func (r relation) assignable(t, to *Type) bool {
	if r.depth++; t == to || to.Is("System.Object") || r.lenient && (t.Kind == md.Var || to.Kind == md.Var) {
		return true
	} else if r.depth > maxNesting {
		return false
	} else if t.Kind == md.Var {
		return slices.ContainsFunc(t.Bounds(), func(bound *Type) bool { return r.assignable(bound, to) })
	} else if to.IsArray() {
		return t.Kind == to.Kind && t.Rank == to.Rank && r.elements(t.Elem, to.Elem)
	}
	for class := range t.Ancestry {
		if r.variant(class, to) {
			return true
		} else if !to.IsInterface() {
			continue
		}
		for _, i := range class.Listed() {
			if r.variant(i, to) || class.IsArray() && i.Def == to.Def && len(i.Args) == 1 && r.elements(t.Elem, to.Args[0]) {
				return true
			}
		}
	}
	return false
}

func (t *Type) surelyReference() bool { return t.IsReference() && !t.MayBeValue() }

// references reports whether one type argument may stand for another by variance.
func (r relation) references(t, to *Type) bool {
	return t == to || r.lenient && (t.Open || to.Open) || t.surelyReference() && r.assignable(t, to)
}

// elements also lets arrays of integers of one size pass for each other, as the runtime does.
func (r relation) elements(t, to *Type) bool {
	return r.references(t, to) || reduced(t) != 0 && reduced(t) == reduced(to)
}

func reduced(t *Type) md.Element {
	if kind := t.Underlying().Kind; kind.Signed() {
		return kind
	} else if (kind - 1).Signed() {
		return kind - 1
	}
	return 0
}

// variant reports whether two instances of one definition are compatible.
func (r relation) variant(t, to *Type) bool {
	if t.Def == nil || t.Def != to.Def {
		return false
	}
	for i, row := range t.Def.Parameters() {
		a, b, flags := t.Args[i], to.Args[i], t.Def.Number(row, md.GenericFlags)
		if a != b && (!r.lenient || !a.Open && !b.Open) && (flags&covariant == 0 || !r.references(a, b)) && (flags&contravariant == 0 || !r.references(b, a)) {
			return false
		}
	}
	return true
}

// HasVariance reports whether other instances of its definition may pass for it.
func (t *Type) HasVariance() bool {
	return t.Def != nil && slices.ContainsFunc(t.Def.Parameters(), func(row md.Token) bool {
		return t.Def.Number(row, md.GenericFlags)&(covariant|contravariant) != 0
	})
}

// IsExact reports whether only objects of this very type pass for it.
func (t *Type) IsExact() bool {
	if t.IsArray() {
		return reduced(t.Elem) == 0 && (t.Elem.Kind == md.Pointer || t.Elem.IsExact())
	}
	return t.Def != nil && t.Def.IsSealed() && (!t.HasVariance() || !slices.ContainsFunc(t.Args, (*Type).IsReference))
}

// Overlaps reports whether some object may pass for both types. It errs towards true.
func (t *Type) Overlaps(other *Type) bool {
	switch {
	case t.MayBeAssignableTo(other) || other.MayBeAssignableTo(t):
		return true
	case t.IsExact() || other.IsExact():
		return false
	case t.IsInterface() || other.IsInterface():
		return true
	case t.IsArray() && other.IsArray():
		return t.Kind == other.Kind && t.Rank == other.Rank && t.Elem.IsReference() && other.Elem.IsReference() && t.Elem.Overlaps(other.Elem)
	}
	return t.Def == other.Def && t.HasVariance()
}
