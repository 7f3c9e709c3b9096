package inits

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// A search is a reachability analysis that notes its first unsafe call.
type search struct {
	Startup
	program *load.Program
	subject string // what is being searched, as a report names it

	reached map[*ssa.Function]bool
	queue   []visit

	bySignature typeutil.Map // *types.Signature to *dispatch
	byName      map[string]*dispatch
	boxed       typeutil.Map // the set of types that may be in an interface
	handed      typeutil.Map // the set of types that the standard library has been given
	probed      map[*load.Package]bool
	reflected   bool // any method of a boxed type may be called
}

// A visit is a reached function, and a position in the user's code that leads to it.
type visit struct {
	fn   *ssa.Function
	from token.Pos
}

func newSearch(p *load.Program) *search {
	return &search{
		program: p,
		reached: make(map[*ssa.Function]bool),
		byName:  make(map[string]*dispatch),
		probed:  make(map[*load.Package]bool),
	}
}

func (s *search) initialise(pkg *load.Package) {
	s.subject = "initialising " + pkg.Path
	s.reach(pkg.SSA.Func("init"), token.NoPos)
	s.exhaust()
}

func (s *search) exhaust() {
	for len(s.queue) > 0 {
		next := s.queue[0]
		s.queue = s.queue[1:]
		for instr := range query.Instructions(next.fn) {
			s.step(instr, cmp.Or(instr.Pos(), next.from))
		}
	}
}

func (s *search) report(at token.Pos, what string) {
	if s.Unsafe != "" {
		return
	}
	s.Unsafe = s.subject + " may " + what
	if at.IsValid() {
		s.Unsafe += " at " + s.program.Position(at)
	}
}

// reach notes that fn may be called, with arguments of which nothing is known.
func (s *search) reach(fn *ssa.Function, at token.Pos) {
	if s.reached[fn] {
		return
	}
	s.reached[fn] = true
	if std := s.standard(fn); std != nil {
		s.callStandard(std, fn.Signature, nil, at)
		return
	}
	declared := query.Origin(fn)
	if declared.Pkg != nil {
		declared.Pkg.Build()
	}
	if len(fn.Blocks) == 0 && onlyComputes(s.program.PackageOf(declared.Pkg.Pkg), fn.Name()) {
		return
	} else if len(fn.Blocks) == 0 {
		s.report(at, fmt.Sprintf("call %s, which is not written in Go,", fn))
		return
	}
	s.Functions = append(s.Functions, fn)
	s.queue = append(s.queue, visit{fn, at})
}

// standard returns the standard function that fn is or instantiates, if any.
// Wrappers have bodies that make the real call, so they are searched like user code.
func (s *search) standard(fn *ssa.Function) *types.Func {
	declared := query.Origin(fn)
	if declared.Pkg == nil || !s.isStandard(declared.Pkg.Pkg) {
		return nil
	}
	obj, _ := declared.Object().(*types.Func)
	return obj
}

func (s *search) isStandard(pkg *types.Package) bool {
	loaded := s.program.PackageOf(pkg)
	return loaded != nil && loaded.Standard
}

func (s *search) step(instr ssa.Instruction, at token.Pos) {
	var callee *ssa.Value
	switch in := instr.(type) {
	case ssa.CallInstruction:
		callee = &in.Common().Value
		s.call(in.Common(), at)
	case *ssa.MakeInterface:
		// "var _ I = T{}" boxes a value that goes nowhere.
		if len(*in.Referrers()) > 0 {
			s.box(in.X.Type())
		}
	case *ssa.Convert:
		if forges(in) {
			s.report(at, "make a func or an interface with package unsafe")
		}
	case *ssa.MakeClosure:
		callee = &in.Fn
		s.offer(s.signature(in.Type()), in.Fn.(*ssa.Function))
	}
	for _, operand := range instr.Operands(nil) {
		switch v := (*operand).(type) {
		case *ssa.Function:
			if operand != callee {
				s.offer(s.signature(v.Type()), v)
			}
		case *ssa.Global:
			s.useVariable(v, instr, at)
		}
	}
}

func (s *search) call(c *ssa.CallCommon, at token.Pos) {
	if query.Builtin(c) != "" {
		return
	}
	if fn := c.StaticCallee(); fn != nil {
		if std := s.standard(fn); std != nil {
			s.callStandard(std, fn.Signature, c.Args, at)
		} else {
			s.reach(fn, at)
		}
		return
	}
	if c.IsInvoke() {
		s.invoke(s.method(c.Method.Name()), at)
	} else {
		s.invoke(s.signature(c.Signature()), at)
	}
	// The callee may be a value that the standard library made, such as an iterator.
	for _, arg := range c.Args {
		s.handValue(arg, at)
	}
}
