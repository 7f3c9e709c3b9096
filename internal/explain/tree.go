package explain

import (
	"context"
	"fmt"
	"slices"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/schedule"
	"cosym/internal/summary"
)

// Tree is a memoization tree, with the statements between its choices, in words.
type Tree struct {
	Root *Branch
	// Nodes counts the choices and summary nodes that it stores; Expanded, the choices that those stand for.
	Nodes, Expanded int
	Paths, Shapes   int
	Depth           int // the bound on loops and recursion, or 0 if no path meets it
	Unfinished      bool
}

// Branch is a node and all below it.
type Branch struct {
	Label string
	Change
	Statements []Statement
	Children   []*Branch
	// End says how the path ends, if the node is a leaf.
	End     string
	Fails   bool
	Results []string
	Final   []Binding // the store
	Pairs   []Pair
	// MorePairs says that the leaf has too many to list.
	MorePairs bool
}

// Pair is a shape of the inputs that take a path, and the condition on their numbers.
type Pair struct{ Heap, Path []string }

// TreeOf builds the function's tree. Unless the policy says to inline, it points at the trees of its callees.
func TreeOf(ctx context.Context, f check.Function, options schedule.Options) (*Tree, error) {
	return explain(ctx, f, options, (*viewer).tree)
}

func (v *viewer) tree() *Tree {
	grown := v.Machine.Grow(ir.ByStatements(v.Func), v.Entering(), v.TreePolicy(explainDepth), nil)
	if grown == nil {
		return &Tree{Unfinished: true}
	}
	return v.describe(grown)
}

func (v *viewer) describe(grown *exec.Tree) *Tree {
	tree := &Tree{Root: &Branch{Label: v.function.Short}, Paths: len(grown.Leaves)}
	branches, ways := map[*exec.Node]*Branch{nil: tree.Root}, map[*exec.Node]int{}
	for _, leaf := range grown.Leaves {
		for n := leaf.Last; n != nil && branches[n] == nil; n = n.Parent {
			branches[n] = &Branch{Label: label(n)}
			ways[n.Parent]++
		}
	}
	tree.Nodes, tree.Expanded = len(branches)-1, expandedSize(grown)
	placed := map[*exec.Node]*Branch{nil: tree.Root}
	var place func(n *exec.Node) *Branch
	place = func(n *exec.Node) *Branch {
		if placed[n] == nil {
			if placed[n] = place(n.Parent); n.Via != nil || isNews(n, ways[n.Parent]) {
				placed[n].Children, placed[n] = append(placed[n].Children, branches[n]), branches[n]
			}
		}
		return placed[n]
	}
	narrator := v.newNarrator(grown.Func)
	for _, leaf := range grown.Leaves {
		if v.Machine.Budget.Clock.Err() != nil {
			return &Tree{Unfinished: true}
		}
		store := narrator.tell(leaf.Steps, place)
		b := place(leaf.Last)
		b.Final, b.Fails = store, leaf.End == exec.Fails
		for i, word := range leaf.Results {
			if region := v.Func.Results[i]; region.Role == ir.Tag && word == region.Zero() {
				b.Results = append(b.Results, "nil")
			} else if blame.IsShown(region) {
				b.Results = append(b.Results, map[bool]string{true: "of length "}[region.Role == ir.Length]+v.Text(word))
			}
		}
		pairs, all := summary.Pairs(v.Machine, v.Func, leaf)
		for _, pair := range pairs {
			if v.Machine.Budget.Clock.Err() != nil { // putting a large tree into words takes longer than growing it
				return &Tree{Unfinished: true}
			}
			b.Pairs = append(b.Pairs, Pair{v.texts(pair.Heap), v.texts(pair.Path)})
		}
		if b.End, b.MorePairs, tree.Shapes = ending(leaf), !all, tree.Shapes+len(pairs); leaf.End == exec.Bounded {
			tree.Depth = grown.Depth
		}
	}
	return tree
}

// isNews leaves out what would only clutter the picture: a check that cannot fail, and the plumbing of invariants.
func isNews(n *exec.Node, ways int) bool {
	if n.At.Kind == ir.Branch {
		return !n.Func.Body().TestsClaim(n.At)
	}
	return ways > 1 || !n.Taken
}

// expandedSize counts the nodes of the tree that has copies in place of summary nodes.
func expandedSize(tree *exec.Tree) (size int) {
	type edge struct {
		from  int
		taken bool
	}
	nodes := map[edge]int{}
	for _, leaf := range tree.Leaves {
		at := 0
		for _, choice := range leaf.Choices() {
			next := edge{at, choice.Taken}
			if nodes[next] == 0 {
				size++
				nodes[next] = size
			}
			at = nodes[next]
		}
	}
	return size
}

func label(n *exec.Node) string {
	if n.Via != nil {
		return fmt.Sprintf("%s, by its path %s", n.Func.Short(), route(n.Via))
	}
	at := n.Func.PositionOf(n.At)
	switch {
	case n.At.Kind == ir.Branch:
		return fmt.Sprintf("%s is %t", at.Short(), asWritten(n))
	case n.Taken:
		return fmt.Sprintf("%s passes the %s check", at.Short(), n.At.Site.Failure)
	}
	return fmt.Sprintf("%s fails the %s check", at.Short(), n.At.Site.Failure)
}

// route names a leaf by its branches.
func route(leaf *exec.Leaf) string {
	letters := []byte{}
	for _, n := range slices.DeleteFunc(leaf.Choices(), func(n *exec.Node) bool { return n.At.Kind != ir.Branch && n.Taken }) {
		letters = append(letters, map[bool]byte{true: 'T', false: 'F'}[asWritten(n)])
	}
	return "[" + string(letters) + "]"
}

func ending(leaf *exec.Leaf) string {
	switch gap := (exec.Gap{What: leaf.What, Stack: leaf.Stack}); leaf.End {
	case exec.Fails:
		return "fails: " + string(leaf.Site.Failure) + " at " + leaf.Stack[0].Position.Short()
	case exec.Bounded:
		return "reaches the bound in " + gap.Describe()
	case exec.Depends:
		return "is left to the caller from " + gap.Describe()
	}
	return "returns"
}

// asWritten is the outcome of a choice, with the source's negations applied.
func asWritten(n *exec.Node) bool {
	return n.Taken != (n.At.Condition != nil && n.At.Condition.Negated)
}
