package lower_test

import (
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/models"
)

// TestLibraryLowersToValidCode covers some large packages, all that they import, and the models.
func TestLibraryLowersToValidCode(t *testing.T) {
	patterns := []string{"go/types", "encoding/json", "text/template", "compress/flate", "net/netip", "log"}
	source, err := load.Load(t.Context(), load.Options{Dir: ".", Patterns: patterns, Models: models.Source})
	if err != nil {
		t.Fatal(err)
	}
	program, seen := lower.New(source), map[*ir.Func]bool{}
	program.ZeroIsValid = func(*types.Named) bool { return true }
	source.SSA.Build()
	var visit func(f *ir.Func)
	visit = func(f *ir.Func) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		defer func() {
			if cause := recover(); cause != nil {
				t.Errorf("%s: %v", f.Name, cause)
			}
		}()
		for _, block := range f.Body().Blocks { // Body validates
			for _, in := range block.Instrs {
				visit(in.Func)
			}
		}
	}
	for fn := range ssautil.AllFunctions(source.SSA) {
		if !isGeneric(fn) {
			visit(program.Func(fn))
		}
	}
	t.Logf("%d functions", len(seen))
}

// isGeneric reports whether fn, or the function around it, still has type parameters in it.
func isGeneric(fn *ssa.Function) bool {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn.TypeParams().Len() > len(fn.TypeArgs()) || strings.HasPrefix(fn.Synthetic, "instantiation wrapper")
}
