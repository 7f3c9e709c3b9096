package exec

import (
	"fmt"
	"maps"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// maxCells bounds the memory words that a loop's invariants may speak of.
const maxCells = 24

// changes is what a loop may change. It only grows, until a pass from a state
// that has forgotten all of it changes nothing more. Each word is marked true
// if it may come to hold the address of an allocation.
type changes struct {
	regs      map[ir.Reg]bool
	cells     []heap.Change // at a place that no pass changes; Fresh is about the value
	areas     []heap.Change // columns and parts of regions
	clobbered bool
	origin    heap.Origin
	handed    []term.Term
	anyObject bool
}

func mayBeFresh(t term.Term) bool { return t.Sort() == term.Addr && heap.MayBeFresh(t) }

func (c *changes) noteRegisters(live []ir.Reg, before, after *State) (grew bool) {
	for _, reg := range live {
		old, now := before.Words[reg], after.Words[reg]
		if fresh, known := c.regs[reg]; old != now && (!known || !fresh && mayBeFresh(now)) {
			c.regs[reg], grew = mayBeFresh(now), true
		}
	}
	return grew
}

func (c *changes) noteMemory(cut *Cut, back *State, since heap.Bookmark) (grew bool) {
	for _, change := range back.Heap.ChangesSince(since) {
		if change.Havoc != nil {
			grew = c.noteClobber(change.Havoc, cut.Mark) || grew
			continue
		}
		switch column := change.Column; {
		case !column.Valid():
		case column.IsConst() && cut.Mark.Precedes(heap.ObjectOf(column)):
			continue // each pass has its own
		case !cut.Mark.Knows(column):
			change = heap.Change{Region: change.Region, Field: column.Field(), Fresh: heap.MayBeFresh(column)}
		case change.Row.Valid() && cut.Mark.Knows(change.Row):
			if i := slices.IndexFunc(c.cells, func(cell heap.Change) bool { cell.Fresh = false; return cell == change }); i >= 0 {
				continue
			} else if len(c.cells) < maxCells {
				c.cells, grew = append(c.cells, change), true
				continue
			}
			fallthrough
		default:
			change.Row = term.Term{}
		}
		if !slices.Contains(c.areas, change) {
			c.areas, grew = append(c.areas, change), true
		}
	}
	for i, cell := range c.cells {
		if !cell.Fresh && mayBeFresh(back.Heap.Read(cell.Region, cell.Column, cell.Row)) {
			c.cells[i].Fresh, grew = true, true
		}
	}
	return grew
}

func (c *changes) noteClobber(havoc *heap.Havoc, mark heap.Mark) (grew bool) {
	handed, anyObject := havoc.Handed(mark)
	if !c.clobbered || havoc.Origin == heap.Invented && c.origin != heap.Invented {
		c.clobbered, c.origin, grew = true, havoc.Origin, true
	}
	if anyObject && !c.anyObject {
		c.anyObject, grew = true, true
	}
	for _, address := range handed {
		if !slices.Contains(c.handed, address) {
			c.handed, grew = append(c.handed, address), true
		}
	}
	return grew
}

// generalise makes the head state: the entry state without what the loop changes.
func (c *Cut) generalise() {
	entry, space := c.before.entry, c.run.Space
	c.head, c.Variables = entry.clone(), nil
	variable := func(key, name string, r *ir.Region, fresh bool, read func(*State) term.Term) term.Term {
		v := Variable{Key: key, Region: r, Entry: read(entry), read: read}
		if !v.Entry.Valid() {
			v.Entry = r.Zero()
		}
		v.Head = space.Var(name, r, heap.Invented, fresh || mayBeFresh(v.Entry))
		c.Variables = append(c.Variables, v)
		return v.Head
	}
	for _, reg := range slices.Sorted(maps.Keys(c.changes.regs)) {
		register := c.frame.body.Regs[reg]
		c.head.Words[reg] = variable(reg.String(), register.Variable+"'", register.Region, c.changes.regs[reg],
			func(s *State) term.Term { return s.Words[reg] })
	}
	memory := c.head.Heap
	if c.changes.clobbered {
		handed := c.changes.handed
		if c.changes.anyObject {
			handed = append(slices.Clip(handed), space.Var("leaked", ir.Plain(term.Addr), heap.Invented, true))
		}
		memory.Clobber(handed, c.changes.origin)
	}
	for _, area := range c.changes.areas {
		if area.Column.Valid() {
			memory.ForgetColumn(area.Region, area.Column)
		} else {
			memory.ForgetRegion(area.Region, area.Field, area.Fresh)
		}
	}
	for i, cell := range c.changes.cells {
		memory.Write(cell.Region, cell.Column, cell.Row, variable(fmt.Sprint("cell", i, cell.Region.Name), cell.Region.Name+"'", cell.Region, cell.Fresh,
			func(s *State) term.Term { return s.Heap.Read(cell.Region, cell.Column, cell.Row) }))
	}
}
