package ir

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cosym/internal/term"
)

func function(build func(b *Builder)) *Func {
	f := &Func{Name: "f", Params: []*Region{Plain(term.I64)}, Results: []*Region{Plain(term.I64)}}
	f.Lower = func() *Body {
		b := NewBuilder(f)
		build(b)
		return b.Finish()
	}
	return f
}

func TestPrinting(t *testing.T) {
	got := function(func(b *Builder) {
		n := b.Params[0]
		b.While(func() Value { return b.Op(term.OpSLt, Int(0), n) }, func() { b.Set(b.Params, b.Op(term.OpSub, n, Int(2))) })
		b.Return(n)
	}).Text()
	want := `func f(<i64>) (<i64>)
b0:
    jump -> b1
b1: loop to b2
    r1 = slt 0, r0
    branch r1 -> b2, b3
b2:
    r2 = sub r0, 2
    r0 = move r2
    jump -> b1
b3:
    return r0
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestValidatorRejects(t *testing.T) {
	for problem, build := range map[string]func(b *Builder){
		"is empty":              func(*Builder) {},
		"does not end properly": func(b *Builder) { b.Alloc() },
		`"return true"`:         func(b *Builder) { b.Return(Constant(term.True)) },
		"= load":                func(b *Builder) { b.Return(b.Load(Plain(term.I64), b.Params[0], Int(0))) },
		"= add":                 func(b *Builder) { b.Return(b.Op(term.OpAdd, Constant(term.Const(term.I8, 1)), b.Params[0])) },
	} {
		f := function(build)
		if err := Validate(f, f.Lower()); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("got %v, want an error with %s", err, problem)
		}
	}
}

// The executor relies on this order for any graph, irreducible ones included.
func TestEdgesGoForwardOrToAnEnclosingHead(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		body := function(func(b *Builder) {
			blocks := []*Block{b.Block}
			for range 10 {
				blocks = append(blocks, b.NewBlock())
			}
			for _, b.Block = range blocks {
				if random.IntN(6) == 0 {
					b.Return(Int(0))
				} else {
					b.Branch(b.IsZero(b.Params[0]), blocks[random.IntN(len(blocks))], blocks[random.IntN(len(blocks))])
				}
			}
		}).Body()
		for _, from := range body.Blocks {
			for _, to := range from.Next {
				if to.Index <= from.Index && (to.Loop == nil || to.Loop.Head != to.Index || !to.Loop.Contains(from)) {
					t.Fatalf("seed %d: the edge from %s to %s goes back, but to no head around it", seed, from, to)
				}
			}
		}
	}
}
