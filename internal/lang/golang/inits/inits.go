package inits

import (
	"crypto/sha256"
	"fmt"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// Startup is what the initialisers of a package and of its non-standard dependencies may do.
type Startup struct {
	// Unsafe is empty if they use no file, network or process. Otherwise it tells of the first call that might.
	Unsafe string
	// Functions are all that they may run outside the standard library.
	Functions []*ssa.Function
}

// Of searches the initialisers. It builds SSA packages, so its calls must be serialised with all else that does.
func Of(p *load.Program, target *load.Package) *Startup {
	s := newSearch(p)
	for _, pkg := range target.InitOrder() {
		if s.Unsafe == "" {
			s.Unsafe = cgoStartup(pkg)
		}
		// Whatever earlier initialisers stored is still there, so one search serves all.
		s.initialise(pkg)
	}
	return &s.Startup
}

// Digest changes with the code of the Functions, but not with their positions.
func (s *Startup) Digest() string {
	hash := sha256.New()
	for _, fn := range s.Functions {
		for instr := range query.Instructions(fn) {
			fmt.Fprintln(hash, instr)
			for _, operand := range instr.Operands(nil) {
				if c, ok := (*operand).(*ssa.Const); ok && c.Value != nil {
					fmt.Fprintln(hash, c.Value.ExactString()) // an instruction abbreviates it
				}
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
