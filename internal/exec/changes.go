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
	spared    map[term.Term]bool // by every clobber
	anyObject bool
}

func mayBeFresh(t term.Term) bool { return t.Sort() == term.Addr && heap.MayBeFresh(t) }

// expect starts from what an earlier cut of the loop changed, as far as that was there at the mark.
func (c *changes) expect(earlier *changes, mark heap.Mark) {
	passing := func(change heap.Change) bool {
		return change.Column.Valid() && !mark.Names(change.Column) || change.Row.Valid() && !mark.Knows(change.Row)
	}
	c.cells, c.areas = slices.DeleteFunc(slices.Clone(earlier.cells), passing), slices.DeleteFunc(slices.Clone(earlier.areas), passing)
}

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
		case change.Row.Valid() && cut.Mark.Knows(change.Row) && !c.leavesToColumn(cut, change):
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
	c.cells = slices.DeleteFunc(c.cells, func(cell heap.Change) bool { return c.leavesToColumn(cut, cell) })
	for i, cell := range c.cells {
		if !cell.Fresh && mayBeFresh(back.Heap.Read(cell.Region, cell.Column, cell.Row)) {
			c.cells[i].Fresh, grew = true, true
		}
	}
	return grew
}

// leavesToColumn reports whether a cell is better forgotten with its column: a quantifier gets no instance at a word of its own.
func (c *changes) leavesToColumn(cut *Cut, cell heap.Change) bool {
	return isStated(cut.Claims) && slices.Contains(c.areas, heap.Change{Region: cell.Region, Column: cell.Column})
}

func (c *changes) noteClobber(havoc *heap.Havoc, mark heap.Mark) (grew bool) {
	handed, anyObject := havoc.Handed(mark)
	if count := len(c.spared); c.clobbered {
		maps.DeleteFunc(c.spared, func(column term.Term, _ bool) bool { return !havoc.Spared[column] })
		grew = len(c.spared) < count
	} else {
		c.spared = maps.Clone(havoc.Spared)
	}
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

// generalise makes the head state: the entry state without what a pass changes.
func (c *Cut) generalise() {
	c.head, c.Variables = c.entry.clone(), nil
	cells := c.forget(c.head.Heap)
	for _, reg := range slices.Sorted(maps.Keys(c.changes.regs)) {
		register := c.registers[reg]
		v := Variable{Key: reg.String(), Name: register.Variable, Region: register.Region, Entry: c.entry.Words[reg], read: func(s *State) term.Term { return s.Words[reg] }}
		if !v.Entry.Valid() {
			v.Entry = v.Region.Zero()
		}
		v.Head = c.run.Space.Var(register.Word(), v.Region, heap.Invented, c.changes.regs[reg] || mayBeFresh(v.Entry))
		c.head.Words[reg], c.Variables = v.Head, append(c.Variables, v)
	}
	for i, reg := range slices.Sorted(maps.Keys(c.changes.regs)) {
		if c.Variables[i].Row = term.Int(0); int(reg+1) < len(c.head.Words) && c.registers[reg+1].Role == ir.Row && c.head.Words[reg+1].Valid() {
			c.Variables[i].Row = c.head.Words[reg+1]
		}
	}
	c.Results = slices.DeleteFunc(c.Results, func(v Variable) bool { return v.cell })
	for i, cell := range c.changes.cells {
		read := func(s *State) term.Term { return s.Heap.Read(cell.Region, cell.Column, cell.Row) }
		v := Variable{Key: fmt.Sprint("cell", i, cell.Region.Name), Region: cell.Region, Entry: read(c.entry), Head: cells[i], Row: term.Int(0), read: read, cell: true}
		for k, other := range c.changes.cells {
			if other.Column == cell.Column && other.Row == cell.Row && other.Region.Role == ir.Row {
				v.Row = cells[k]
			}
		}
		if c.Variables = append(c.Variables, v); c.frame != nil {
			v.Key += " after"
			c.Results = append(c.Results, v)
		}
	}
	for i, v := range c.Results {
		c.Results[i].Head = c.run.Space.Var("result", v.Region, heap.Invented, true)
	}
}

// forget makes unknown what a pass may write, and returns the new words of the cells.
func (c *Cut) forget(memory *heap.Heap) (values []term.Term) {
	space := c.run.Space
	values = make([]term.Term, len(c.changes.cells))
	for i, cell := range c.changes.cells {
		values[i] = space.Cell(cell, mayBeFresh(memory.Read(cell.Region, cell.Column, cell.Row)))
	}
	if c.changes.clobbered {
		handed := c.changes.handed
		if c.changes.anyObject {
			handed = append(slices.Clip(handed), space.Var("leaked", ir.Plain(term.Addr), heap.Invented, true))
		}
		memory.Clobber(handed, c.changes.origin).Spared = maps.Clone(c.changes.spared)
	}
	for _, area := range c.changes.areas {
		if area.Column.Valid() {
			memory.ForgetColumn(area.Region, area.Column)
		} else {
			memory.ForgetRegion(area.Region, area.Field, area.Fresh)
		}
	}
	for i, cell := range c.changes.cells {
		memory.Write(cell.Region, cell.Column, cell.Row, values[i])
	}
	return values
}
