package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/smt"
)

// leafContext is the conditions of a tree, in the terms of one call.
type leafContext struct {
	*instance
	paths *smt.Graft
}

func (r *run) isTarget(leaf *Leaf) bool {
	return leaf.End == Fails && (r.Target == nil || r.Target(leaf.Site))
}

// wanted orders the leaves of a tree as the heuristic says, and reports whether any is missing.
func (r *run) wanted(tree *Tree) (leaves []*Leaf, pruned bool) {
	if r.Heuristic == InOrder {
		return tree.Leaves, tree.Pruned
	}
	var others []*Leaf
	for _, leaf := range tree.Leaves {
		if r.isTarget(leaf) {
			leaves = append(leaves, leaf)
		} else {
			others = append(others, leaf)
		}
	}
	if r.Heuristic == TargetsOnly && len(leaves) > 0 {
		return leaves, tree.Pruned || len(others) > 0
	}
	return append(leaves, others...), tree.Pruned
}

// replay starts a path for each leaf of the callee's tree. When its turn comes,
// the leaf is checked once against the context, and then followed without the solver.
func (r *run) replay(callee *frame, s *State, tree *Tree) {
	leaves, pruned := r.wanted(tree)
	if pruned {
		r.Gaps = append(r.Gaps, Gap{Pruned, tree.Func.Name, callee.caller.stack(), s.Path})
	}
	r.spend(len(leaves) * stepsPerSymbolic)
	contexts := map[*Unknowns]*leafContext{}
	for _, leaf := range slices.Backward(leaves) {
		path := new(State)
		r.work = append(r.work, task{frame: callee, block: callee.body.Blocks[0], state: path, admit: func() bool {
			if contexts[leaf.Origin] == nil {
				in := r.instantiate(leaf.Origin, s.clone())
				contexts[leaf.Origin] = &leafContext{in, in.onto(s.Path)}
			}
			return r.admit(callee, s, leaf, contexts[leaf.Origin], path)
		}})
	}
}

// admit checks a leaf, and sets the state up to follow it if it needs a replay.
func (r *run) admit(callee *frame, s *State, leaf *Leaf, context *leafContext, into *State) bool {
	r.Checks++
	path, ok := context.paths.Path(leaf.When)
	if !ok || (s.route.unchecked || !path.Same(s.Path)) && !r.satisfiable(path) {
		return false
	}
	*into = *s.clone()
	if into.route.unchecked = false; r.tree != nil && leaf.Last != nil {
		into.route.last = &Node{Parent: s.route.last, Func: callee.fn, Via: leaf}
	}
	if r.Heuristic != InOrder && r.isTarget(leaf) && !callee.guarded && leaf.Origin.closed() {
		into.Path = path
		r.fail(&Failure{Site: leaf.Site, Operands: context.Terms(leaf.Operands), Stack: callee.caller.stackUnder(leaf.Stack)}, into, nil)
		return false
	}
	into.route.guide = leaf.Choices()
	return true
}

// closed reports whether the conditions speak only of the arguments and the memory, so that a context gives them all their meaning.
func (u *Unknowns) closed() bool {
	for symbol, meaning := range u.Names.Meanings {
		if meaning.Origin == heap.Invented && u.Classes[symbol] == nil {
			return false
		}
	}
	return true
}
