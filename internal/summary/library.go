package summary

import (
	"context"
	"slices"
	"sync"
	"time"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
)

// Library holds what has been built. Workers share it, and never wait for each
// other: two that need the same form at once both build it, with one result.
type Library struct {
	entries sync.Map // key to *entry
	// cyclic has the forms that need themselves. They are built without the help of any other.
	cyclic sync.Map
}

type form uint8

const (
	exact form = iota
	bounded
	weak
	tree
)

type key struct {
	fn        *ir.Func
	form      form
	depth     int
	heuristic exec.Heuristic
}

// entry is a form, or the knowledge that there is none.
type entry struct {
	summary *exec.Summary
	tree    *exec.Tree
	// expanded estimates the size of the summary once its open calls are filled.
	expanded int
	effort   smt.Effort
	uses     *exec.Uses
	assumed  []string
	// If the Builder is Audited: what it rests on, and the forms that it was built from.
	obligations []smt.Obligation
	parts       []*entry
}

// Statics is one run's view of the objects that exist before it.
type Statics interface {
	heap.Statics
	// Assumed lists what relying on them took for granted.
	Assumed() []string
}

// Builder serves one analysis from a Library, and builds what that lacks.
type Builder struct {
	Library *Library
	Program ir.Program
	Statics func() Statics
	Cache   *cache.View // may be nil
	// Process must serve no other solver, because Z3's answers depend on its earlier queries.
	Process *z3.Process
	Clock   context.Context
	// Proof is the policy for one run that proves.
	Proof func(*smt.Solver) exec.Policy
	// Audited keeps the obligations of each form. It must be the same for the whole Library.
	Audited bool
	// Target is as in exec.Policy. It must be the same for the whole Library.
	Target func(*ir.Site) bool

	// What the forms that this Builder built have cost.
	Time        time.Duration
	SolverCalls int

	building []key
}

// cycle unwinds the builds that are nested in the one for a key.
type cycle struct{ key }

func (b *Builder) get(k key) *entry {
	if known, ok := b.Library.entries.Load(k); ok {
		return known.(*entry)
	}
	if i := slices.Index(b.building, k); i >= 0 {
		for _, member := range b.building[i:] {
			b.Library.cyclic.Store(member, true)
		}
		panic(cycle{k})
	}
	if len(b.building) == 0 {
		defer func(began time.Time) { b.Time += time.Since(began) }(time.Now())
	}
	e := b.recall(k)
	if e == nil && !b.isCyclic(k) {
		if e = b.buildUnlessCyclic(k); !b.isCyclic(k) {
			b.remember(k, e)
		}
	}
	if b.isCyclic(k) { // another worker may have found that out meanwhile
		e = b.build(k, true)
	}
	if b.Clock.Err() == nil {
		b.Library.entries.Store(k, e)
	}
	return e
}

func (b *Builder) isCyclic(k key) bool {
	_, cyclic := b.Library.cyclic.Load(k)
	return cyclic
}

func (b *Builder) buildUnlessCyclic(k key) *entry {
	b.building = append(b.building, k)
	defer func() {
		b.building = b.building[:len(b.building)-1]
		if cause := recover(); cause != nil && cause != (cycle{k}) {
			panic(cause)
		}
	}()
	return b.build(k, false)
}
