package explain

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/blame"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Change is what a step of a path adds to the path condition, and puts in the store.
type Change struct {
	Conditions []string
	Store      []Binding
}

// Binding is a variable or a place in memory, and its value in terms of the inputs.
type Binding struct{ Name, Value string }

// Statement is a line that a path runs.
type Statement struct {
	Position ir.Position
	Change
}

// narrator puts the steps of a tree into words.
type narrator struct {
	*viewer
	regs    []ir.Register
	sets    map[*ir.Instr][]ir.Reg // after each mark
	stores  map[*exec.Step][]Binding
	lines   map[*exec.Step]int // of the last statement
	objects map[term.Term]string
	places  map[term.Term]string // the fields of objects, by their addresses
	unnamed int
}

func (v *viewer) newNarrator(fn *ir.Func) *narrator {
	n := &narrator{viewer: v, regs: fn.Body().Regs, stores: map[*exec.Step][]Binding{}, lines: map[*exec.Step]int{}, objects: map[term.Term]string{}}
	n.sets, n.places = map[*ir.Instr][]ir.Reg{}, map[term.Term]string{}
	for _, block := range fn.Body().Blocks {
		var mark *ir.Instr
		for i, in := range block.Instrs {
			if in.IsMark() {
				mark = &block.Instrs[i]
			} else if mark != nil && mark.Position != nil {
				n.sets[mark] = append(n.sets[mark], in.Dst...)
			}
		}
	}
	v.Naming = func(t term.Term) string {
		if !isAllocation(t) {
			return v.SourceName(t)
		}
		object := heap.ObjectOf(t).Address()
		if n.objects[object] == "" {
			n.unnamed++
			n.objects[object] = fmt.Sprint("new", n.unnamed)
		}
		if object != t {
			return fmt.Sprintf("%s.#%d", n.objects[object], t.Uint()-object.Uint())
		}
		return n.objects[object]
	}
	return n
}

// tell adds a step, and those before it, to the branches that they follow. It returns the store after it.
func (n *narrator) tell(step *exec.Step, place func(*exec.Node) *Branch) []Binding {
	var untold []*exec.Step
	for s := step; s != nil && n.stores[s] == nil; s = s.Before {
		untold = append(untold, s)
		n.nameAddresses(s.Words)
	}
	for _, s := range slices.Backward(untold) {
		b, store := place(s.After), append([]Binding{}, n.stores[s.Before]...)
		change := &b.Change
		if len(b.Statements) > 0 {
			change = &b.Statements[len(b.Statements)-1].Change
		}
		if s.Before != nil {
			change.Conditions = append(change.Conditions, n.texts(s.Path.Since(s.Before.Path))...)
			for _, binding := range append(n.assignments(s), n.bindings(s.Heap, s.Before.Since, n.places)...) {
				if !slices.Contains(store, binding) && binding.Name != binding.Value || slices.ContainsFunc(store, binding.replaces) {
					store, change.Store = bind(store, binding), bind(change.Store, binding)
				}
			}
		}
		if n.stores[s], n.lines[s] = store, n.lines[s.Before]; s.Mark != nil && s.Mark.Position != nil && s.Mark.Position.Line != n.lines[s] {
			b.Statements, n.lines[s] = append(b.Statements, Statement{Position: *s.Mark.Position}), s.Mark.Position.Line
		}
	}
	return n.stores[step]
}

func (b Binding) replaces(old Binding) bool { return old.Name == b.Name && old.Value != b.Value }

func bind(store []Binding, b Binding) []Binding {
	return append(slices.DeleteFunc(store, func(old Binding) bool { return old.Name == b.Name }), b)
}

// assignments lists the variables that the code since the last mark has set.
func (n *narrator) assignments(s *exec.Step) (set []Binding) {
	last := s.Before
	for last != nil && last.Mark == nil {
		last = last.Before
	}
	if last == nil || s.Mark == nil {
		return nil
	}
	for _, reg := range n.sets[last.Mark] {
		if r := n.regs[reg]; r.Variable != "" && r.Variable[0] != '&' && s.Words[reg].Valid() && blame.IsShown(r.Region) {
			set = append(set, Binding{r.Word(), n.Text(s.Words[reg])})
		}
	}
	return set
}

// nameAddresses takes names for the constant addresses in the registers from the code, since they have lost their fields.
func (n *narrator) nameAddresses(words []term.Term) {
	for reg, word := range words {
		if r := n.regs[reg]; !word.Valid() || !isAllocation(word) {
			continue
		} else if strings.HasPrefix(r.Variable, "&") {
			n.objects[word] = r.Variable
		} else if in := r.Selection; in != nil && in.Field != term.Element && !in.Args[0].IsConst() {
			if owner := words[in.Args[0].Reg]; owner.Valid() && term.FieldOf(owner, in.Field) == word && n.places[word] == "" {
				n.places[word] = strings.TrimPrefix(n.Text(owner), "&") + "." + in.Field.Name
			}
		}
	}
}

func isAllocation(t term.Term) bool {
	return t.IsConst() && t.Sort() == term.Addr && heap.MayBeFresh(t)
}
