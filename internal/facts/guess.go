package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// guess is what is taken to hold at the head of a loop on every pass.
type guess struct {
	*lessons
	table   *table
	entry   *state
	newest  int32  // of the values that were there before the loop
	lost    []bool // for each cell of the entry
	varying []*variable
	claims  []claim
	limits  []int64
}

// lessons are what earlier attempts at a loop have shown. A loop inside another starts from them, or nesting would cost exponential time.
type lessons struct {
	written writes
	// refuted has the claims of the first kinds that some pass has broken.
	refuted map[claimName]bool
}

// variable is a register or a cell that a pass may change.
type variable struct {
	reg, cell int // one of them is -1
	region    *ir.Region
	first     *value // on entry
	atom      *value // at the head, in the attempt in hand
	// origins are its ways to be nil, unless it has any.
	origins   []origin
	anyOrigin bool
}

// claim is sign*word + otherSign*other + rest <= 0, or for a Boolean word that it is true if the sign is negative and false if not.
type claim struct {
	bound
	word, other *variable
	otherSign   int64
	rule        int
}

type claimName struct{ reg, otherReg, rule int }

func (c claim) name() (name claimName, ok bool) {
	name = claimName{c.word.reg, 0, c.rule}
	if c.other != nil {
		name.otherReg = c.other.reg
	}
	return name, c.rule > 0 && name.reg >= 0 && name.otherReg >= 0
}

func (c claim) condition(t *table, valueOf func(*variable) *value) *value {
	if c.word.region.Sort == term.Bool {
		if c.sign < 0 {
			return valueOf(c.word)
		}
		return t.not(valueOf(c.word))
	}
	l, ok := c.of(valueOf(c.word))
	if ok && c.other != nil {
		l, ok = l.addMultiple(c.otherSign, valueOf(c.other))
	}
	if !ok {
		return t.anyCondition()
	}
	return t.nonPositive(l)
}

func (f *frame) newGuess(loop *ir.Loop, entry *state) *guess {
	if f.loops[loop] == nil {
		if f.loops == nil {
			f.loops = map[*ir.Loop]*lessons{}
		}
		f.loops[loop] = &lessons{refuted: map[claimName]bool{}}
	}
	g := &guess{lessons: f.loops[loop], table: f.table, entry: entry, lost: make([]bool, len(entry.cells))}
	isAssigned := assigned(f.body, loop)
	g.limits = limitsOf(f.body, loop)
	var changing []int
	for i, reg := range f.body.Blocks[loop.Head].Live {
		if entry.regs[i] == nil {
			entry.regs[i] = f.table.anyIn(f.body.Regs[reg].Region)
		}
		if isAssigned(reg) {
			changing = append(changing, i)
		}
	}
	g.newest = f.table.count
	for _, i := range changing {
		g.vary(&variable{reg: i, cell: -1, region: f.body.Regs[f.body.Blocks[loop.Head].Live[i]].Region, first: entry.regs[i]})
	}
	return g
}

// vary adds a variable, with the claims about it that hold on entry.
func (g *guess) vary(v *variable) {
	escape(v.first)
	first := linearOf(v.first)
	atLeast := func(k int64) bound { return bound{-1, linear{k: num(k)}} }
	switch {
	case v.region.Sort == term.Bool:
		g.offer(claim{bound: bound{sign: -1}, word: v, rule: 1}, claim{bound: bound{sign: 1}, word: v, rule: 2})
	case v.region.Nullable():
		origins, known := g.entry.originsOf(v.first)
		v.origins, v.anyOrigin = origins, !known
		g.offer(claim{bound: atLeast(1), word: v, rule: 1})
	case v.region.Role == ir.Scalar || v.region.Role == ir.Length:
		g.offer(claim{bound: bound{-1, first}, word: v, rule: 1}, claim{bound: bound{1, first.negated()}, word: v, rule: 2})
		g.offer(claim{bound: atLeast(1), word: v, rule: 3}, claim{bound: atLeast(0), word: v, rule: 4}, claim{bound: atLeast(-1), word: v, rule: 5})
		for _, limit := range g.limits {
			g.offer(claim{bound: bound{1, linear{k: num(1 - limit)}}, word: v}, claim{bound: bound{1, linear{k: num(-limit)}}, word: v})
		}
		related := 0
		for _, other := range g.varying {
			if isCounted(v.region) && isCounted(other.region) && related < maxRelatedPhis {
				g.offerPair(v, other)
				related++
			}
		}
	}
	g.varying = append(g.varying, v)
}

// offerPair claims that two words keep their difference or their sum, as two cursors do, or their order.
func (g *guess) offerPair(v, other *variable) {
	for i, signs := range [][2]int64{{1, -1}, {-1, 1}, {1, 1}, {-1, -1}} {
		rest, ok := linear{}.addMultiple(-signs[0], v.first)
		if rest, alsoOK := rest.addMultiple(-signs[1], other.first); ok && alsoOK {
			g.offer(claim{bound{signs[0], rest}, v, other, signs[1], 10 + i})
		}
		if signs[0] != signs[1] {
			g.offer(claim{bound{signs[0], linear{}}, v, other, signs[1], 20 + i})
		}
	}
}

func (g *guess) offer(claims ...claim) {
	for _, c := range claims {
		name, named := c.name()
		isKnown := slices.ContainsFunc(g.claims, func(old claim) bool { old.rule = c.rule; return old == c })
		if !isKnown && (!named || !g.refuted[name]) && g.entry.isTrue(c.condition(g.table, func(v *variable) *value { return v.first })) {
			g.claims = append(g.claims, c)
		}
	}
}

// head makes the state that the guess stands for.
func (g *guess) head() *state {
	s := g.entry.clone()
	s.written = s.written.union(g.written)
	for _, v := range g.varying {
		v.atom = g.table.anyIn(v.region)
		if v.region.Nullable() && !v.anyOrigin && len(v.origins) > 0 {
			v.atom.origins = v.origins
		}
		if v.reg >= 0 {
			s.regs[v.reg] = v.atom
		} else {
			s.cells[v.cell].word = v.atom
		}
	}
	index := -1
	s.dropCells(func(cell) bool { index++; return g.lost[index] })
	// The claims of one word come first, since those of two are mostly implied by them or of no use without them.
	for _, pairs := range []bool{false, true} {
		for _, c := range g.claims {
			if (c.other != nil) != pairs {
				continue
			} else if cond := c.condition(g.table, func(v *variable) *value { return v.atom }); !s.settles(cond, true, 1) {
				s.add(cond)
			}
		}
	}
	return s
}

// learn weakens the guess until it holds in the states that have come back to the head, and reports whether it has changed.
func (g *guess) learn(back []*state, pass int) (changed bool) {
	assumed, count := slices.Clone(g.claims), len(g.varying)
	for _, s := range back {
		changed = g.learnMemory(s) || changed
	}
	for _, s := range back {
		for _, v := range g.varying {
			changed = g.learnOrigins(s, v) || changed
		}
	}
	if pass < 2 {
		g.extend(back)
	}
	isNew := func(c claim) bool { return !slices.Contains(assumed, c) }
	changed = changed || len(g.varying) > count || slices.ContainsFunc(g.claims, isNew)
	// The first pass starts from the entry itself, so no further claim can mend one that it breaks.
	if changed && pass == 1 {
		return true // a claim that has failed may hold together with the new ones
	}
	before := len(g.claims)
	g.claims = slices.DeleteFunc(g.claims, func(c claim) bool { return !isNew(c) && g.isBroken(c, back) })
	return changed || len(g.claims) < before
}

func (g *guess) isBroken(c claim, back []*state) bool {
	broken := slices.ContainsFunc(back, func(s *state) bool {
		return !s.isTrue(c.condition(g.table, func(v *variable) *value { return g.valueIn(s, v) }))
	})
	if name, named := c.name(); broken && named {
		g.refuted[name] = true
	}
	return broken
}

// valueIn is the word that a variable has in a state which has come back to the head.
func (g *guess) valueIn(s *state, v *variable) *value {
	if v.reg >= 0 && s.regs[v.reg] != nil {
		return s.regs[v.reg]
	} else if v.reg < 0 {
		c := g.entry.cells[v.cell]
		if i := s.findCell(c.Region, c.column, c.row); i >= 0 {
			return s.cells[i].word
		}
	}
	return g.table.anyIn(v.region)
}

func (g *guess) learnMemory(s *state) (changed bool) {
	for _, c := range s.cells {
		// A lock that a pass leaves changed is not seen to be changed back.
		if i := g.entry.findCell(c.Region, c.column, c.row); i < 0 || g.lost[i] || g.entry.cells[i].before != c.before {
			s.lose(c)
		}
	}
	if !g.entry.written.union(g.written).includes(s.written) {
		g.written, changed = g.written.union(s.written), true
	}
	for i, c := range g.entry.cells {
		if g.lost[i] {
			continue
		}
		now := s.findCell(c.Region, c.column, c.row)
		switch {
		case now < 0 || s.cells[now].before != c.before:
			g.lost[i], changed = true, true
		case s.cells[now].word != c.word && !slices.ContainsFunc(g.varying, func(v *variable) bool { return v.cell == i }):
			g.vary(&variable{reg: -1, cell: i, region: c.Region, first: c.word})
		}
	}
	return changed
}

func (g *guess) learnOrigins(s *state, v *variable) (changed bool) {
	word := g.valueIn(s, v)
	escape(word)
	if !v.region.Nullable() || v.anyOrigin || word == v.atom {
		return false
	}
	origins, known := s.originsOf(word)
	all, ok := unite(v.origins, origins)
	changed = !known || !ok || len(all) > len(v.origins)
	v.origins, v.anyOrigin = all, !known || !ok
	return changed
}

// extend claims of each word what the end of a pass says of it in terms of values from before the loop, as that a cursor is within its list.
func (g *guess) extend(back []*state) {
	isOld := func(atom *value) bool { return atom.input || atom.id <= g.newest }
	for _, v := range g.varying {
		if v.region.Nullable() || v.region.Sort == term.Bool || v.region.Role > ir.Length {
			continue
		}
		for _, s := range back {
			word := g.valueIn(s, v)
			bounds := s.boundsOn(word)
			if top := s.rangeOf(word).Hi; top.within(maxUsefulBound) {
				bounds = append(bounds, bound{1, linear{k: top.negated()}})
			}
			for _, b := range bounds {
				if b.rest.all(isOld) && len(g.claims) < maxClaims {
					weaker := bound{b.sign, b.rest.plusConstant(-1)}
					g.offer(claim{bound: b, word: v}, claim{bound: weaker, word: v})
				}
			}
		}
	}
}

// maxClaims bounds those that extend adds to.
const maxClaims = 96

// giveUp leaves a guess that few passes can weaken.
func (g *guess) giveUp() {
	g.claims = nil
	for _, v := range g.varying {
		v.anyOrigin = true
	}
	for i := range g.lost {
		g.lost[i] = true
	}
	g.written = g.written.union(writes{Reach: evenLocks})
}
