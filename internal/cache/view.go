package cache

import (
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
)

// World is today's program. Its functions may be called from any goroutine.
type World struct {
	Program ir.Program
	// Static reads an object, and says what relying on it takes for granted.
	Static func(id heap.ObjectID, concrete bool) (object *heap.Object, assumed string)
	// Answer is needed only where runs record uses of the kind exec.Asked.
	Answer func(question string) Answer
}

// Answer is what a front end says now to a question that it once recorded.
type Answer struct {
	Text string
	// Func, if not nil, is a function that the front end ran and that no body leads to.
	Func *ir.Func
}

// View is a Store as seen from one World, which must not change. It is safe for concurrent use.
type View struct {
	store   *Store
	world   World
	statics memo[static, digest]
	answers memo[string, Answer]
	parts   memo[*exec.Uses, *Trace]
	loaded  memo[partKey, *exec.Uses]
}

type static struct {
	id       heap.ObjectID
	concrete bool
}

// View starts to use the store for a world.
func (s *Store) View(world World) *View { return &View{store: s, world: world} }

func (v *View) static(key static) digest {
	return v.statics.get(key, func() digest {
		object, assumed := v.world.Static(key.id, key.concrete)
		var e encoder
		e.text(string(v.store.object(object)), assumed)
		return e.digest()
	})
}

func (v *View) answer(question string) Answer {
	return v.answers.get(question, func() Answer { return v.world.Answer(question) })
}
