package equations

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// longTerm is the size beyond which a term with several uses is given a name.
const longTerm = 12

var mathematical = strings.NewReplacer(" == ", " = ", " != ", " ≠ ", " && ", " ∧ ", " || ", " ∨ ", " >= ", " ≥ ", "!", "¬")

type printer struct {
	*System
	out       strings.Builder
	definites []*Definite // those named so far
	printed   int
	within    *ir.Func
	// For the terms in hand:
	objects heap.Names
	names   map[term.Term]string
	count   int
}

// String writes the equations, each with the definite heaps that it uses.
func (s *System) String() string {
	p := &printer{System: s}
	for i, symbol := range s.Symbols {
		if i > 0 {
			p.out.WriteString("\n")
		}
		form := "Run(%s) = "
		if p.within = symbol.Func; symbol.Recursive {
			form = "Body(%s) = "
		}
		fmt.Fprintf(&p.out, form, symbol.Name)
		if merge, ok := symbol.Body.(*Merge); ok {
			p.merge(merge)
		} else {
			p.out.WriteString(p.heap(symbol.Body) + "\n")
		}
		for ; p.printed < len(p.definites); p.printed++ {
			p.definite(p.definites[p.printed])
		}
	}
	return p.out.String()
}

func (p *printer) heap(h Heap) string {
	switch h := h.(type) {
	case *Definite:
		p.definites = append(p.definites, h)
		return fmt.Sprint("σ", len(p.definites))
	case Composition:
		parts := make([]string, len(h))
		for i, part := range h {
			parts[i] = p.heap(part)
		}
		if len(parts) == 0 {
			return "ε"
		}
		return strings.Join(parts, " ∘ ")
	case *Write:
		text := p.heap(h.Heap)
		for _, v := range h.Kept {
			text = fmt.Sprintf("write(%s, %s, LI(%[2]s))", text, p.variable(v))
		}
		return text
	case *Symbol:
		if h.Recursive {
			return "Rec(" + h.Name + ")"
		}
		return "Run(" + h.Name + ")"
	case *Failure:
		return "fail(" + h.String() + ")"
	}
	return fmt.Sprintf("unmodelled(%s)", h)
}

// name gives names to the long shared parts of some terms, and returns their definitions.
func (p *printer) name(terms []term.Term, objects heap.Names) (definitions string) {
	p.objects, p.names = objects, map[term.Term]string{}
	for _, t := range Shared(terms, longTerm) {
		p.count++
		definitions += fmt.Sprintf("    where t%d = %s\n", p.count, p.term(t))
		p.names[t] = fmt.Sprint("t", p.count)
	}
	return definitions
}

func (p *printer) merge(m *Merge) {
	definitions := p.name(m.Guards(), m.Names)
	var cases []string
	for _, c := range m.Cases {
		cases = append(cases, fmt.Sprintf("\n    (%s, %s)", p.guard(c.Guard), p.heap(c.Heap)))
	}
	p.out.WriteString("merge⟨" + strings.Join(cases, ",") + "⟩\n" + definitions)
}

func (p *printer) definite(d *Definite) {
	definitions := p.name(d.Terms(), d.Names)
	var entries []string
	for _, a := range d.Assignments {
		entries = append(entries, p.variable(a.Variable)+" ↦ "+p.term(a.Value))
	}
	entries = append(entries, p.steps(d.Effect)...)
	text := strings.Join(entries, ", ")
	if len(text) > 120 {
		text = "\n    " + strings.Join(entries, ",\n    ")
	}
	fmt.Fprintf(&p.out, "σ%d = {%s}\n%s", p.printed+1, text, definitions)
}

// steps are in order: where locations coincide, the later entry wins.
func (p *printer) steps(e *heap.Effect) (entries []string) {
	for _, s := range e.Steps {
		var value string
		if from := s.From; from == nil {
			value = p.term(s.Value)
		} else if value = p.location(from.Region, from.Column, from.Row, s.Count); len(from.Effect.Steps) == 0 {
			value = "LI(" + value + ")"
		} else {
			value = "LI({" + strings.Join(p.steps(from.Effect), ", ") + "}, " + value + ")"
		}
		if s.Guard != term.True {
			value += " if " + p.guard(s.Guard)
		}
		entries = append(entries, p.location(s.Region, s.Column, s.Row, s.Count)+" ↦ "+value)
	}
	return entries
}

func (p *printer) location(region *ir.Region, column, row, count term.Term) string {
	text := p.term(column)
	switch {
	case !row.Valid():
		text += "[:]"
	case count.Valid():
		text += "[" + p.term(row) + " for " + p.term(count) + "]"
	case row != term.Int(0) || column.Field() == term.Element || region.Format == "" && column.Field() == nil:
		text += "[" + p.term(row) + "]"
	}
	if region.Format != "" {
		return fmt.Sprintf(region.Format, text)
	}
	return text
}

func (p *printer) variable(v *Variable) string {
	if v.Func == nil || v.Func == p.within {
		return v.Name
	}
	return v.Func.Short() + ":" + v.Name
}

// guard writes a conjunction flat, its oldest part first.
func (p *printer) guard(g term.Term) string {
	var conjuncts []term.Term
	for work := []term.Term{g}; len(work) > 0; work = work[1:] {
		if c := work[0]; c.Op() == term.OpAnd && p.names[c] == "" {
			work = append(work, c.Args()...)
		} else {
			conjuncts = append(conjuncts, c)
		}
	}
	slices.SortFunc(conjuncts, func(a, b term.Term) int { return cmp.Compare(a.ID(), b.ID()) })
	var texts []string
	for _, c := range slices.Compact(conjuncts) {
		if text := p.term(c); c.Op() == term.OpNot && c.Arg(0).Op() == term.OpAnd && len(conjuncts) > 1 {
			texts = append(texts, "("+text+")")
		} else {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ∧ ")
}

func (p *printer) term(t term.Term) string {
	return mathematical.Replace(term.Printer{Name: p.leaf, Limit: math.MaxInt}.Print(t))
}

func (p *printer) leaf(t term.Term) string {
	switch {
	case t == term.Nil:
		return "null"
	case t.IsConst() && t.Sort() == term.Addr:
		if index, offset := Allocation(p.objects, t); index >= 0 {
			return strings.TrimSuffix(fmt.Sprint("new", index+1, "+", offset), "+0")
		}
	case p.Variable(t) != nil:
		return "LI(" + p.variable(p.Variable(t)) + ")"
	case p.names[t] == "" && p.Region(t) != nil:
		return "LI(" + p.location(p.Region(t), t.Arg(0), t.Arg(1), term.Term{}) + ")"
	}
	return p.names[t]
}
