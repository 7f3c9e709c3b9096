package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Tree is a memoization tree: the feasible paths of a function, by the choices that
// they make. It records no results: a caller replays the leaves that its context allows.
type Tree struct {
	Func *ir.Func
	// Depth bounds its loops and recursion.
	Depth  int
	Leaves []*Leaf
	// Pruned says that TargetsOnly has dropped some.
	Pruned bool
}

// Node is one choice, at a Branch or a Check, or a summary node: all the choices of a callee's leaf.
type Node struct {
	Parent *Node // nil under the root
	Func   *ir.Func
	At     *ir.Instr
	Taken  bool
	Via    *Leaf
}

// End is how the path of a leaf ends.
type End uint8

// The ends. A caller that replays either of the last two goes on with the solver.
const (
	Returns End = iota
	Fails
	// Bounded is a path that goes on beyond the tree's depth.
	Bounded
	// Depends is a path whose next step only a caller can take: a call of a value, or what is not modelled.
	Depends
)

// Leaf is one path.
type Leaf struct {
	Last *Node
	End  End
	// Ending has its condition, among the Links of Origin, and what is known of a failure or a gap.
	Ending
	Origin *Unknowns
	// Followed is the newest of the pointers that it read from its inputs.
	Followed *Pointer
	// Steps is its last state, and Results what it returns, if the function has the marks of ir.ByStatements.
	Steps   *Step
	Results []term.Term
}

// Step is the state of a path at a mark, after a choice, or at its end.
type Step struct {
	Before *Step
	After  *Node // the last choice
	Path   smt.Path
	Heap   *heap.Heap
	Since  heap.Bookmark // for the writes that follow
	// Mark and Words, the registers, are set at a mark.
	Mark  *ir.Instr
	Words []term.Term
}

// record notes the state of a path, from its first mark on.
func (s *State) record(mark *ir.Instr) {
	if mark == nil && s.route.steps == nil {
		return
	}
	step := &Step{Before: s.route.steps, After: s.route.last, Path: s.Path, Heap: s.Heap.Clone(), Since: s.Heap.Watch()}
	if s.route.steps = step; mark != nil {
		step.Mark, step.Words = mark, slices.Clone(s.Words)
	}
}

// Pointer is a pointer that a path read from memory.
type Pointer struct {
	Before      *Pointer
	Region      *ir.Region
	Column, Row term.Term
}

// Choices lists the nodes down to the leaf, with summary nodes expanded.
func (l *Leaf) Choices() []*Node {
	choices := l.appendBackward(nil)
	slices.Reverse(choices)
	return choices
}

func (l *Leaf) appendBackward(choices []*Node) []*Node {
	for n := l.Last; n != nil; n = n.Parent {
		if n.Via != nil {
			choices = n.Via.appendBackward(choices)
		} else {
			choices = append(choices, n)
		}
	}
	return choices
}

// growing is a tree that a run is building.
type growing struct {
	*Tree
	links smt.Links
	scope *heap.Scope
	own   *Unknowns
}

// Grow builds the tree of a function from a state, or with nil for every caller. It extends
// an earlier tree, if given one. It returns nil if the budget runs out.
func (m *Machine) Grow(fn *ir.Func, start *State, policy Policy, earlier *Tree) *Tree {
	if start == nil {
		start = m.isolated(fn)
	}
	r := m.newRun(policy)
	tree := &growing{Tree: &Tree{Func: fn, Depth: policy.Depth}, scope: heap.NewScope(), own: &Unknowns{}}
	r.tree, r.Merging = tree, MergeNever
	starts := []*State{start.clone()}
	if earlier != nil {
		starts, tree.Pruned = nil, earlier.Pruned
		for _, leaf := range earlier.Leaves {
			if leaf.End != Bounded {
				tree.Leaves = append(tree.Leaves, leaf)
				continue
			}
			starts = append(starts, start.clone())
			starts[len(starts)-1].route = &route{last: leaf.Last, guide: leaf.Choices()}
		}
	}
	if r.guarded(func() { r.explore(fn, starts...) }); r.Unfinished {
		return nil
	}
	*tree.own = m.unknowns(&Draft{Outcome: r.Outcome, Params: start.Words, named: r.namedTypes}, &tree.links, tree.scope)
	if policy.Heuristic == TargetsOnly {
		tree.Leaves, tree.Pruned = r.wanted(tree.Tree)
		tree.Pruned = tree.Pruned || slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Kind == Pruned })
	}
	return tree.Tree
}

func (r *run) addLeaf(s *State, end End, e *Ending) {
	if r.tree == nil || s.route == nil {
		return
	}
	leaf := &Leaf{Last: s.route.last, End: end, Origin: r.tree.own, Followed: s.route.links}
	if s.record(nil); s.route.steps != nil && end == Returns {
		leaf.Results = s.Words
	}
	if leaf.Steps = s.route.steps; e != nil {
		leaf.Ending = *e
		r.tree.scope.Add(e.Operands...)
	}
	leaf.When, r.tree.Leaves = r.tree.links.Add(s.Path), append(r.tree.Leaves, leaf)
}

// choose is fork for a single path. It follows the guide if there is one, and records the choice otherwise.
func (r *run) choose(f *frame, s *State, cond term.Term) (yes, no *State) {
	if f.work == nil {
		return r.fork(f, s, cond)
	}
	if guide := s.route.guide; len(guide) > 0 && guide[0].At == f.instr {
		if s.route.guide, yes = guide[1:], s; !guide[0].Taken {
			cond, yes, no = term.Not(cond), nil, s
		}
		if cond = s.Path.Decide(cond); !s.Path.Assume(cond) {
			return nil, nil
		}
		s.route.open = !cond.IsConst()
		return yes, no
	}
	if s.route.guide = nil; !cond.IsConst() {
		r.Checks += 2
	}
	yes, no = r.fork(f, s, cond)
	for i, side := range [2]*State{no, yes} {
		if side != nil {
			side.route.open = yes != nil && no != nil
			if side.route.unchecked = side.route.unchecked || side.route.open; r.tree != nil {
				side.route.last = &Node{Parent: side.route.last, Func: f.fn, At: f.instr, Taken: i == 1}
				side.record(nil)
			}
		}
	}
	return yes, no
}

// notePointer remembers a word that a tree's path has read, if it is a part of a pointer.
func (r *run) notePointer(s *State, region *ir.Region, word term.Term) {
	if last := s.route.links; region.Role == ir.Reference {
		s.route.links = &Pointer{last, region, word, term.Int(0)}
	} else if region.Role == ir.Row && last != nil && last.Row == term.Int(0) && last.Column.Op() == word.Op() {
		s.route.links = &Pointer{last.Before, last.Region, last.Column, word}
	}
}
