package explain

import (
	"context"
	"testing"

	"cosym/internal/verdict"
)

func TestPartThatOverrunsIsLeftBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	all := make([]Illustration, 2)
	il := &illustrator{subjects: []Subject{{}, {Result: verdict.Result{Function: "stuck"}}}, all: all, waiting: []int{0, 1}}
	il.run(ctx, func(s Subject, _ context.Context, _ *worker, to *Illustration) {
		if to.Tree = new(Tree); s.Function == "stuck" {
			cancel()
			<-t.Context().Done()
		}
	})
	if all[0].Tree == nil || all[1].Tree != nil {
		t.Errorf("got %v, and want only the first tree", all)
	}
}
