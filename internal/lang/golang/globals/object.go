package globals

import (
	"iter"

	"golang.org/x/tools/container/intsets"
	"golang.org/x/tools/go/ssa"
)

type kind uint8

const (
	unknown   kind = iota // anything that has escaped
	parameter             // what lies depth loads away from the objects that a parameter points to
	variable              // what lies depth loads away from the storage of one of the package's variables
	imported              // another package's variable and all that it reaches
	fresh                 // what an instruction allocates
)

// maxDepth stands for that many loads or more.
const maxDepth = 4

// An object stands for a set of run-time objects.
type object struct {
	kind   kind
	depth  uint8
	index  int                 // of a parameter
	global *ssa.Global         // of a variable, or an imported one
	site   ssa.Value           // of a fresh object
	call   ssa.CallInstruction // of a fresh object that a callee made, to keep two calls apart
}

// A set holds the ids of objects. Functions that return one may share it, so only
// its owner changes it.
type set = intsets.Sparse

// world is the id of the one object of kind unknown.
const world = 0

func single(id int) *set {
	s := new(set)
	s.Insert(id)
	return s
}

// An objectTable numbers objects.
type objectTable struct {
	ids  map[object]int
	byID []object
}

func newObjectTable() *objectTable {
	return &objectTable{ids: map[object]int{{}: world}, byID: []object{{}}}
}

func (t *objectTable) id(o object) int {
	id, ok := t.ids[o]
	if !ok {
		id = len(t.byID)
		t.ids[o] = id
		t.byID = append(t.byID, o)
	}
	return id
}

// members iterates over what s holds now, so the loop may add to s.
func (t *objectTable) members(s *set) iter.Seq2[int, object] {
	return func(yield func(int, object) bool) {
		var space [8]int
		for _, id := range s.AppendTo(space[:0]) {
			if !yield(id, t.byID[id]) {
				return
			}
		}
	}
}
