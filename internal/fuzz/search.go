package fuzz

import (
	"math"
	"math/rand/v2"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/term"
)

const (
	// runEffort bounds one run. The first may need more, to fill the program's caches.
	runEffort, firstRunEffort = 15_000, 300_000
	// patience is the effort without anything new after which a search is given up, beside what it took to get there.
	patience = 25_000
	// reportsPerSite allows for inputs that fail at one site for different reasons.
	reportsPerSite = 3
	smallInput     = 64
	fixedSeeds     = 3
)

// Search is the state of the search with one Driver.
type Search struct {
	*Driver
	// Found gets small inputs that fail. It reports whether the search is to stop. If it is nil, the search avoids failures.
	Found func(Input) (enough bool)
	// Tracer, if not nil, watches each run. Ran then gets the outcome, and reports whether it has seen something new.
	Tracer exec.Tracer
	Ran    func(Input, *exec.Outcome) bool

	// Dogged keeps the search going while it has any input left to follow.
	Dogged bool

	machine *exec.Machine
	process *z3.Process
	random  *rand.Rand
	// start is the memory after the first run, so that what a program sets up once is not set up in every run.
	// It has no symbols, since each guided run has a table of its own.
	start    *heap.Heap
	coverage *coverage
	kept     [newInProgram + 1][]entry
	waiting  [newInProgram + 1][]entry // for their guided runs
	seeds    []Input                   // not run yet
	tried    map[slot]int
	reported map[failureKey]int
	stopped  bool
	edged    bool // see triesEdges

	spent, lastNews            smt.Effort
	seeding, guiding, mutating account
	way                        *account // in use
	// cost is that of the latest run, and cheapest that of the second, whose input is turned away at once.
	cost, cheapest smt.Effort
	runs           int // the concrete ones
}

// New prepares a search. The machine is for it alone, and has the statics of a concrete run.
func New(driver *Driver, machine *exec.Machine, process *z3.Process) *Search {
	s := &Search{
		Driver: driver, machine: machine, process: process, random: rand.New(rand.NewPCG(1, 1)),
		coverage: &coverage{own: driver.Own, combinations: map[uint64]bool{}}, tried: map[slot]int{}, reported: map[failureKey]int{},
	}
	for _, text := range [fixedSeeds]string{"", "a", string(make([]byte, 64))} {
		s.seeds = append(s.seeds, driver.allTexts(text))
	}
	s.seeds = append(s.seeds, driver.Seeds...)
	return s
}

// Exhausted reports whether more effort is unlikely to find anything.
func (s *Search) Exhausted() bool {
	barren := s.spent - s.lastNews
	followed := s.next() == nil || !s.Dogged && barren > 4*patience
	return s.stopped || len(s.seeds) == 0 && followed && barren > patience+s.lastNews
}

// canGoOn reports whether a series of runs may make its next.
func (s *Search) canGoOn() bool { return !s.stopped && s.machine.Budget.Left > 0 }

// Run goes on until the machine's budget is spent.
func (s *Search) Run() {
	budget := s.machine.Budget
	for budget.Spend(1) && (!s.Exhausted() || s.triesEdges()) {
		before, queue, way := budget.Left, s.next(), &s.mutating
		if queue != nil && s.guiding.owed() > way.owed() {
			way = &s.guiding
		}
		if len(s.seeds) > 0 && (s.runs < fixedSeeds || s.seeding.owed() > way.owed()) {
			way = &s.seeding
		}
		switch s.way = way; way {
		case &s.seeding:
			in := s.seeds[0]
			s.seeds = s.seeds[1:]
			s.try(in)
		case &s.guiding:
			s.flipAll(takeCheapest(queue))
		default:
			s.try(s.mutate(s.pick()))
		}
		spent := before - budget.Left + 1
		way.spent, s.spent = way.spent+spent, s.spent+spent
	}
}

// triesEdges runs each edge word as a whole text before a search for failures is given up, since a
// mutation seldom leaves one alone. It reports whether that has given a reason to go on.
func (s *Search) triesEdges() bool {
	if s.edged || s.Found == nil || len(s.Zero().Texts) == 0 {
		return false
	}
	s.edged = true
	for _, word := range edgeWords {
		if s.canGoOn() {
			s.try(s.allTexts(word))
		}
	}
	return !s.Exhausted()
}

func (d *Driver) allTexts(text string) Input {
	in := d.Zero()
	for i := range in.Texts {
		in.Texts[i] = text
	}
	return in
}

// account is what one way to make inputs has cost and brought.
type account struct {
	spent smt.Effort
	news  int
}

// owed is larger for a way that has brought more for less. Each keeps some share, since its luck may turn.
func (a account) owed() float64 { return math.Sqrt(float64(a.news+16)) / float64(a.spent+1000) }

// next is the best queue that has an input.
func (s *Search) next() *[]entry {
	for n := newInProgram; n > nothingNew; n-- {
		if len(s.waiting[n]) > 0 {
			return &s.waiting[n]
		}
	}
	return nil
}

// entry is an input that has been kept.
type entry struct {
	Input
	cost smt.Effort
}

func takeCheapest(queue *[]entry) Input {
	all, best := *queue, 0
	for i, e := range all {
		if e.cost < all[best].cost {
			best = i
		}
	}
	in := all[best].Input
	*queue = slices.Delete(all, best, best+1)
	return in
}

// pick prefers the inputs that were newer and later, and gives each about the same effort, however dear its runs are.
func (s *Search) pick() Input {
	for try := range 64 {
		all := s.kept[[...]novelty{newInProgram, newInProgram, newInProgram, newInProgram, newCountOrCaller, newCountOrCaller, newCombination, newCombination, newForLibrary}[s.random.IntN(9)]]
		if len(all) == 0 {
			continue
		}
		e := all[max(s.random.IntN(len(all)), s.random.IntN(len(all)))]
		if s.random.Int64N(int64(e.cost)+1) <= int64(s.cheapest+20)*int64(2+try/4) {
			return e.Input
		}
	}
	return s.Zero()
}

// run makes one concrete run, and leaves its branches in the coverage.
func (s *Search) run(in Input) (outcome *exec.Outcome) {
	memory, limit := heap.New(s.machine.Space), smt.Effort(firstRunEffort)
	if s.start != nil {
		memory, limit = s.start.Clone(), runEffort
	}
	args := s.arguments(func(_, i int) (column, length term.Term) {
		return memory.AllocText(s.Text, in.Texts[i]), term.Int(int64(len(in.Texts[i])))
	}, func(word, i int) term.Term {
		return term.Const(s.Func.Params[word].Sort, in.Numbers[i])
	}, func(word int) term.Term { return s.Func.Params[word].Zero() })
	s.coverage.reset()
	s.runs++
	s.machine.Budget.Borrow(limit, func() {
		outcome = s.machine.Run(s.Func, &exec.State{Heap: memory, Words: args}, exec.Policy{Mode: exec.Concrete, Observer: s.coverage, Tracer: s.Tracer})
		s.cost = limit - s.machine.Budget.Left
	})
	if s.runs == 2 {
		s.cheapest = s.cost
	}
	if s.machine.Budget.Spend(2); s.start == nil {
		if s.start = heap.New(s.machine.Space); len(outcome.Returns) > 0 && !s.Once && s.machine.Space.Table.Size() == 0 {
			s.start = outcome.Returns[0].Heap
		}
	}
	return outcome
}

// failureKey is a site, and the call in the entry point that led to it.
type failureKey struct {
	site *ir.Site
	from ir.Position
}

func keyOf(outcome *exec.Outcome) (key failureKey) {
	if len(outcome.Failures) > 0 {
		f := outcome.Failures[0]
		key = failureKey{f.Site, f.Stack[max(len(f.Stack)-2, 0)].Position}
	}
	return key
}

// try runs an input, and keeps it if it does something new.
func (s *Search) try(in Input) (kept bool) {
	outcome := s.run(in)
	traced := s.Tracer != nil && s.Ran(in, outcome)
	if outcome.Unfinished {
		return false
	}
	found := s.coverage.absorb(in.Size() <= smallInput)
	if traced {
		found = newInProgram
	}
	if found > nothingNew {
		s.kept[found], s.waiting[found] = append(s.kept[found], entry{in, s.cost}), append(s.waiting[found], entry{in, s.cost})
	}
	if found > newForLibrary {
		s.lastNews, s.way.news = s.spent, s.way.news+int(found-newCombination)
	}
	if key := keyOf(outcome); key.site != nil && s.Found != nil && (s.reported[key] == 0 || found > nothingNew && s.reported[key] < reportsPerSite) {
		s.reported[key]++
		s.stopped = s.Found(s.Shrink(in, shrinkEffort, func(o *exec.Outcome) bool { return keyOf(o) == key })) || s.stopped
	}
	return found > nothingNew
}
