package lower

import (
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// A variable whose address goes only to Array.Resize stays in a register, where no store into an array can be taken to change it.
// The call gets a copy, which it sets last of all.

// resized is such a variable, and the address of its copy.
type resized struct {
	variable int
	copy     item
}

func isResize(m *types.Method) bool { return m.Owner.Is("System.Array") && m.Name == "Resize" }

// onlyResizes reports whether the address that an instruction takes goes to Array.Resize, in the same block.
func (l *method) onlyResizes(index int) (does bool) {
	taker, above := consumer(l.Code[index+1:])
	if taker.Op != md.Call || above != 1 {
		return false
	}
	for i := index + 1; l.Code[i-1].Offset != taker.Offset; i++ {
		if l.leaders[i] {
			return false
		}
	}
	_ = md.Try(func() { does = !l.scope.IsArrayMethod(taker.Token()) && isResize(l.scope.Callee(taker.Token())) })
	return does
}

func (l *method) addressOf(i int) item {
	v := l.variable(i)
	if v.inMemory {
		return item{kind: managed, typ: v.typ, words: v.words}
	}
	l.resized = &resized{i, l.temporary(l.loadVariable(i), v.typ)}
	return l.resized.copy
}

// takeResized follows a call.
func (l *method) takeResized() {
	if r := l.resized; r != nil {
		l.resized = nil
		l.storeVariable(r.variable, l.load(r.copy.typ, r.copy.words))
	}
}
