package facts

import (
	"slices"

	"cosym/internal/ir"
)

// Doubt is an issue that is not ruled out for the calls of some function.
type Doubt struct {
	*Issue
	Level Level
	// From is the place in that function which leads to it, and Depth the number of calls in between.
	From  ir.Position
	Depth int
	// Precondition is what importers must ensure, if the level is Blamed.
	Precondition string
	// Handing is how the code that leads to it may outlive the call, so that no run of the function need get there.
	Handing ir.Handing
	// AfterLoop says that on some way to it, a call or the issue itself is below the head of a loop.
	AfterLoop bool
}

// Account is what the stage knows of the calls of one function.
type Account struct {
	// Doubts has the nearest first. If it is empty, the function cannot fail.
	Doubts []Doubt
	// Partial says that there are too many doubts to list.
	Partial bool
	// Handing is the worst of any code that it makes into a value.
	Handing ir.Handing
	// Recursive says that it may call itself, and Resumes that it may go on after a failure, if only to fail again.
	Recursive, Resumes bool
	// Returns says that some call of it may.
	Returns bool
	// ByCallers says that it is judged under what its callers pass.
	ByCallers bool
	// UsesPlaces says that something is ruled out only as long as objects are made and changed by their own code.
	UsesPlaces bool
	// CallsBack says that it calls code that an importer supplies, and Assumed is what its use of static objects took for granted.
	CallsBack         bool
	Assumed           []string
	HugeIsOutOfMemory bool
}

// maxDoubts bounds those of an Account.
const maxDoubts = 256

// walk goes from a function down to its issues, breadth first.
type walk struct {
	*Solution
	Account
	queue  []stop
	seen   map[visit]Level
	listed map[*Issue]int
	handed map[maker]bool
	// later has the hazards of the code that it makes into values, by the way in which that leaves.
	later [ir.Stored + 1][]stop
}

// visit is a hazard, and whether the way to it has passed a loop.
type visit struct {
	*hazard
	afterLoop bool
}

// maker is a function that may run, and how the code that leads to it leaves.
type maker struct {
	*ir.Func
	ir.Handing
}

// stop is a hazard, and how the walk came to it.
type stop struct {
	*hazard
	Doubt
}

// AccountOf is about the calls that importers make of a function, if it is an importable root, and otherwise about all that are made.
func (s *Solution) AccountOf(fn *ir.Func) Account {
	n := s.program.nodes[fn]
	w := &walk{Solution: s, seen: map[visit]Level{}, listed: map[*Issue]int{}, handed: map[maker]bool{}}
	w.Recursive, w.Resumes = n.provisional != nil, n.resumes || len(n.unwinding) > 0
	w.Returns = len(n.contract.cases) > 0
	w.CallsBack, w.HugeIsOutOfMemory = n.contract.assumes&callbacksBehave != 0, n.contract.assumes&hugeIsOutOfMemory != 0
	for i, text := range s.program.assumed {
		if i >= ownAssumptions && n.contract.assumes&(1<<i) != 0 {
			w.Assumed = append(w.Assumed, text)
		}
	}
	importable := slices.IndexFunc(s.roots[fn], func(r Root) bool { return r.Importable })
	hazards := n.contract.hazards
	if importable < 0 {
		hazards = n.allHazards()
	}
	for _, h := range hazards {
		start := Doubt{Level: s.reached[h]}
		if importable >= 0 {
			start.Level, _, start.Precondition = s.exposure(s.roots[fn][importable], h)
		} else if start.Level == Blamed {
			start.Precondition = "its callers are given no nil"
		}
		if !h.breaks {
			w.ByCallers = w.ByCallers || importable < 0 && start.Level < s.possible[h]
			w.UsesPlaces = w.UsesPlaces || start.Level > s.possible[h]
			w.queue = append(w.queue, stop{h, start})
		}
	}
	w.descend()
	w.addHanded(maker{fn, ir.Kept})
	for handing, stops := range w.later {
		if ir.Handing(handing) != ir.Kept {
			clear(w.seen) // what a run gets to may be got to later too
		}
		w.queue = stops
		w.descend()
	}
	return w.Account
}

func (w *walk) descend() {
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		at := w.queue[0]
		level := min(at.Level, w.possible[at.hazard])
		if level <= max(w.seen[visit{at.hazard, true}], w.seen[visit{at.hazard, at.AfterLoop}]) || w.Partial {
			continue
		}
		w.seen[visit{at.hazard, at.AfterLoop}] = level
		for _, l := range at.links {
			w.follow(l, at.Doubt)
		}
	}
}

func (w *walk) follow(l link, d Doubt) {
	if allowed := w.allows(l.unless); allowed < d.Level {
		d.Level, w.UsesPlaces = allowed, true
		if allowed == Blamed {
			d.Precondition = w.blameOf(l.unless)
		}
	}
	if d.Level == Excluded || l.cause != nil && w.possible[l.cause] == Excluded || w.refuted[l.issue] {
		return
	}
	if d.Depth == 0 {
		d.From = l.at
	}
	d.AfterLoop = d.AfterLoop || l.afterLoop
	if l.cause != nil {
		d.Depth++
		w.queue = append(w.queue, stop{l.cause, d})
		return
	}
	d.Issue = l.issue
	if i, known := w.listed[l.issue]; known {
		d.AfterLoop = d.AfterLoop || w.Doubts[i].AfterLoop
		w.Doubts[i].AfterLoop = d.AfterLoop
	}
	d.Handing = max(d.Handing, l.issue.later)
	if i, known := w.listed[l.issue]; known && w.Doubts[i].Level < d.Level {
		w.Doubts[i] = d
	} else if known {
		w.Doubts[i].Handing = d.Handing
	} else if !known && len(w.Doubts) < maxDoubts {
		w.listed[l.issue], w.Doubts = len(w.Doubts), append(w.Doubts, d)
	} else if !known {
		w.Partial = true
	}
}

// addHanded lists the hazards of all that a function and its callees make into values.
func (w *walk) addHanded(m maker) {
	n := w.program.nodes[m.Func]
	if w.handed[m] || n == nil || w.Partial && w.Handing == ir.Stored {
		return
	}
	w.handed[m] = true
	w.Handing = max(w.Handing, n.later)
	for _, root := range w.Solution.handed[m.Func] {
		handing := max(m.Handing, root.Handing)
		w.Handing = max(w.Handing, handing)
		for _, h := range w.program.nodes[root.Func].contract.hazards {
			if level, unless, _ := w.exposure(root, h); !h.breaks {
				start := Doubt{Level: min(level, w.allows(unless)), From: m.Position, Depth: 1, Handing: handing}
				if start.Level == Blamed {
					start.Precondition = w.blameOf(unless)
				}
				w.later[handing] = append(w.later[handing], stop{h, start})
			}
		}
		w.addHanded(maker{root.Func, handing})
	}
	for _, callee := range n.callees {
		w.addHanded(maker{callee, m.Handing})
	}
}

// Functions lists the checked functions that the stage has met, and Callees those that one of them calls.
func (s *Solution) Functions() (all []*ir.Func) {
	for _, n := range s.program.checked {
		all = append(all, n.fn)
	}
	return all
}

// Callees lists the checked functions that one calls.
func (s *Solution) Callees(fn *ir.Func) []*ir.Func {
	if n := s.program.nodes[fn]; n != nil {
		return n.callees
	}
	return nil
}

// Issues lists those of a function's own body that may arise in the whole program.
func (s *Solution) Issues(fn *ir.Func) (doubts []Doubt) {
	seen := map[*Issue]bool{}
	for _, h := range s.program.nodes[fn].allHazards() {
		for _, l := range h.links {
			if l.issue != nil && s.arises[l.issue] > Excluded && !seen[l.issue] {
				seen[l.issue], doubts = true, append(doubts, Doubt{Issue: l.issue, Level: s.arises[l.issue], From: l.at})
			}
		}
	}
	return doubts
}

// IsFollowed reports whether the stage has been through the body of a function, so that a site which is in no issue is safe.
func (s *Solution) IsFollowed(fn *ir.Func) bool {
	n := s.program.nodes[fn]
	return n != nil && n.checked && !n.unknown && !slices.ContainsFunc(n.variants, func(v *node) bool { return v.unknown })
}

// Defect is the internal error that has ended the analysis of a function's body, if any.
func (s *Solution) Defect(fn *ir.Func) error {
	if n := s.program.nodes[fn]; n != nil && n.hasBody {
		return n.err
	}
	return nil
}

// HasBody reports whether a function could be lowered.
func (s *Solution) HasBody(fn *ir.Func) bool {
	n := s.program.nodes[fn]
	return n != nil && n.hasBody
}

// IsSelfContained reports whether a proof of a function's own sites can do with stand-ins, which never fail.
func (s *Solution) IsSelfContained(fn *ir.Func) bool {
	n := s.program.nodes[fn]
	return !n.unknown && !n.resumes && len(n.unwinding) == 0 && !slices.ContainsFunc(s.Issues(fn), Doubt.IsContract)
}

// IsContract reports whether the doubt is about a contract that the user wrote.
func (d Doubt) IsContract() bool { return d.Kind == Unmodelled && d.What == aContract }

// IsLocal reports whether the doubt is about a site that a closer look at its own function may prove.
func (d Doubt) IsLocal() bool { return d.Kind == Fails && d.Level == Open && d.local }

// ArisingBesides tells the sites that may fail on some way that passes through none of some functions.
func (s *Solution) ArisingBesides(covered map[*ir.Func]bool) map[*ir.Site]bool {
	open, seen := map[*ir.Site]bool{}, map[*hazard]bool{}
	for fn, is := range covered {
		for i := 0; is && i < len(s.program.nodes[fn].contract.hazards); i++ {
			seen[s.program.nodes[fn].contract.hazards[i]] = true
		}
	}
	var visit func(h *hazard)
	visit = func(h *hazard) {
		if seen[h] || s.reached[h] == Excluded {
			return
		}
		seen[h] = true
		for _, l := range h.links {
			if s.allows(l.unless) == Excluded {
				continue
			} else if l.cause != nil {
				visit(l.cause)
			} else if s.arises[l.issue] > Excluded {
				open[l.issue.Site] = true
			}
		}
	}
	for h := range s.unwound {
		visit(h)
	}
	for fn, roots := range s.roots {
		for _, h := range s.program.nodes[fn].contract.hazards {
			if slices.ContainsFunc(roots, func(root Root) bool {
				level, unless, _ := s.exposure(root, h)
				return min(level, s.allows(unless)) > Excluded
			}) {
				visit(h)
			}
		}
	}
	return open
}
