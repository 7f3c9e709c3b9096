package randprog

import (
	"fmt"
	"slices"
)

// maxPath bounds the selectors, indices and dereferences in one place.
const maxPath = 3

type access bool

const (
	read  access = false
	write access = true
)

// pick returns a variable in scope that is ok. There must be one.
func (g *generator) pick(ok func(variable) bool) variable {
	return oneOf(g.dice, filter(g.scope, ok)...)
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func leadsTo(wanted func(*typ) bool, a access) func(variable) bool {
	return func(v variable) bool { return (a == read || !v.frozen) && v.typ.reaches(wanted, maxPath) }
}

// has reports whether place can find a wanted type.
func (g *generator) has(wanted func(*typ) bool, a access) bool {
	return slices.ContainsFunc(g.scope, leadsTo(wanted, a))
}

// place returns a variable, or an addressable part of one, of a wanted type.
func (g *generator) place(wanted func(*typ) bool, a access) (string, *typ) {
	v := g.pick(leadsTo(wanted, a))
	return g.descend(v.name, v.typ, wanted)
}

// load returns a place of type t to read.
func (g *generator) load(t *typ) string {
	expr, _ := g.place(t.is, read)
	return expr
}

// target returns a place of type t to write.
func (g *generator) target(t *typ) string {
	expr, _ := g.place(t.is, write)
	return expr
}

// descend follows random parts from expr, of type t, to a wanted type.
func (g *generator) descend(expr string, t *typ, wanted func(*typ) bool) (string, *typ) {
	for steps := maxPath; steps > 0; steps-- {
		onward := filter(t.parts(), func(f field) bool { return f.typ.reaches(wanted, steps-1) })
		if wanted(t) && (len(onward) == 0 || g.chance(70)) {
			break
		}
		part := oneOf(g.dice, onward...)
		switch t.kind {
		case structKind:
			expr += "." + part.name
		case pointerKind:
			g.require(expr + " != nil")
			expr = "(*" + expr + ")"
		default:
			expr = g.index(expr, t)
		}
		t = part.typ
	}
	return expr, t
}

// index returns an element of an array, slice or string.
func (g *generator) index(base string, t *typ) string {
	isArray := t.kind == arrayKind
	return base + "[" + draw(g.dice, []exprRule{
		{when(isArray, 4), func() string { return fmt.Sprint(g.IntN(t.length)) }},
		{when(isArray, 3), func() string {
			return fmt.Sprintf("uint8(%s) %% %d", g.scalar(), t.length+when(g.slip(), 1))
		}},
		{when(!isArray, 2), func() string {
			i := g.IntN(3)
			g.require(fmt.Sprintf("len(%s) > %d", base, i), fmt.Sprintf("len(%s) >= %d", base, i))
			return fmt.Sprint(i)
		}},
		{when(!isArray, 1), func() string {
			g.require(fmt.Sprintf("len(%s) != 0", base))
			return fmt.Sprintf("len(%s)-1", base)
		}},
		{2, func() string {
			i := g.bind(g.small())
			g.require(
				fmt.Sprintf("%s >= 0 && %[1]s < len(%s)", i, base),
				fmt.Sprintf("%s >= 0 && %[1]s <= len(%s)", i, base),
				fmt.Sprintf("%s < len(%s)", i, base))
			return i
		}},
	})() + "]"
}

// reslice returns a slice expression on an array, slice or string.
func (g *generator) reslice(base string, t *typ) string {
	limit := "len(" + base + ")"
	if t.kind == sliceKind && g.chance(40) {
		limit = "cap(" + base + ")"
	}
	hi := g.bind(g.small())
	if g.chance(50) {
		form := oneOf(g.dice, "%s[:%s]", "%s[%s:]")
		g.require(fmt.Sprintf("uint(%s) <= uint(len(%s))", hi, base), fmt.Sprintf("uint(%s) <= uint(%s)+1", hi, limit))
		return fmt.Sprintf(form, base, hi)
	}
	lo := g.bind(oneOf(g.dice, "0", "1", hi+" / 2", hi+" - 1"))
	g.require(
		fmt.Sprintf("0 <= %s && %[1]s <= %s && %[2]s <= %s", lo, hi, limit),
		fmt.Sprintf("0 <= %s && %s <= %s", lo, hi, limit),
		fmt.Sprintf("0 <= %s && %[1]s <= %s && %[2]s <= %s+1", lo, hi, limit))
	if t.kind != stringKind && g.chance(30) {
		return fmt.Sprintf("%s[%s:%s:%[3]s]", base, lo, hi)
	}
	return fmt.Sprintf("%s[%s:%s]", base, lo, hi)
}
