package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// Declarations are ordered by the names that they use, which do not show a method that is called through an interface. In
//
//	var last = slots[sizer(impl{}).size()] // size reads workers
//	var workers = 4
//
// workers is used early. It may be 0 or 4 then, since the compiler sets what it can before any code runs.

// allowForEarlyUses begins the initialiser of a package.
func (f *function) allowForEarlyUses() {
	if !isInitialiser(f.source) || f.units[f.source.Pkg] == nil || f.units[f.source.Pkg].pkg.Standard {
		return
	}
	scan := scanEarlyUses(f.source)
	if len(scan.early) == 0 {
		return
	}
	f.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.ForOrder}, boolRegion) // no proof may rely on the values that one order leaves
	for _, g := range scan.early {
		declared := scan.declarations[g]
		f.Position = new(f.PositionOf(g.Pos()))
		if value, ok := declared.Val.(*ssa.Const); ok && declared.Addr == g && !scan.changed[g] {
			f.If(f.Choose(boolRegion, yes), func() { f.storeAt(g, f.value(value)) }, nil)
			continue
		}
		f.If(f.Not(f.Concrete()), func() {
			f.opaque("a use of "+g.Name()+" before its declaration has run", types.NewTuple(), nil)
		}, nil)
	}
}

// earlyScan goes through the declarations of a package's variables in order, and through all the code that each may run.
type earlyScan struct {
	pkg *ssa.Package
	// declarations has the last store of each variable's declaration, and done those that have run.
	declarations map[*ssa.Global]*ssa.Store
	done         map[*ssa.Store]bool
	// methods are those of the types that have been put into interfaces, and of their parts.
	methods []*types.Func
	boxed   map[types.Type]bool
	invoked map[string]bool
	// leaves says that the latest call may have led to unknown code, which may call exported methods.
	leaves bool
	// values are the functions that have been made into values, which such code may run too.
	values  []*ssa.Function
	visited map[*ssa.Function]bool
	early   []*ssa.Global
	// changed has those of the early variables that are not only loaded.
	changed map[*ssa.Global]bool
}

func scanEarlyUses(init *ssa.Function) *earlyScan {
	s := &earlyScan{
		pkg: init.Pkg, declarations: map[*ssa.Global]*ssa.Store{}, done: map[*ssa.Store]bool{}, boxed: map[types.Type]bool{},
		invoked: map[string]bool{}, visited: map[*ssa.Function]bool{}, changed: map[*ssa.Global]bool{},
	}
	var steps []ssa.Instruction
	for _, block := range init.DomPreorder() {
		steps = append(steps, block.Instrs...)
	}
	for _, in := range steps {
		if store, ok := in.(*ssa.Store); ok {
			if g, ok := variableOf(store.Addr).(*ssa.Global); ok {
				s.declarations[g] = store
			}
		}
	}
	for _, in := range steps {
		if store, ok := in.(*ssa.Store); ok {
			s.done[store] = true
		}
		s.note(in)
		if _, calls := in.(ssa.CallInstruction); calls {
			s.visitIndirect()
		}
	}
	return s
}

// visitIndirect visits the methods and func values that the calls so far may have run.
func (s *earlyScan) visitIndirect() {
	for before := -1; before != len(s.visited); {
		before = len(s.visited)
		for _, method := range s.methods {
			if s.invoked[method.Name()] || s.leaves && method.Exported() {
				s.visit(s.pkg.Prog.FuncValue(method))
			}
		}
		for i := 0; s.leaves && i < len(s.values); i++ {
			s.visit(s.values[i])
		}
	}
	s.leaves = false
}

func (s *earlyScan) visit(fn *ssa.Function) {
	if fn == nil || s.visited[fn] || strings.HasPrefix(fn.Name(), "init#") {
		return
	}
	s.visited[fn] = true
	for _, t := range fn.TypeArgs() {
		s.box(t)
	}
	if home := packageOf(fn); home != nil && home != s.pkg {
		return
	}
	for in := range query.Instructions(fn) {
		s.note(in)
		for _, operand := range in.Operands(nil) {
			if g, ok := (*operand).(*ssa.Global); ok {
				s.use(g, in)
			}
		}
	}
}

func (s *earlyScan) use(g *ssa.Global, in ssa.Instruction) {
	if _, notes := in.(*ssa.DebugRef); notes || s.declarations[g] == nil || s.done[s.declarations[g]] {
		return
	}
	if !slices.Contains(s.early, g) {
		s.early = append(s.early, g)
	}
	if load, ok := in.(*ssa.UnOp); !ok || load.Op != token.MUL {
		s.changed[g] = true
	}
}

func (s *earlyScan) note(in ssa.Instruction) {
	switch in := in.(type) {
	case *ssa.MakeInterface:
		if len(*in.Referrers()) > 0 {
			s.box(in.X.Type())
		}
	case ssa.CallInstruction:
		call := in.Common()
		if call.IsInvoke() {
			s.invoked[call.Method.Name()] = true
		}
		callee := call.StaticCallee()
		if callee == nil {
			s.leaves = s.leaves || query.Builtin(call) == ""
		} else if packageOf(callee) != s.pkg {
			s.leaves = s.leaves || len(callee.TypeArgs()) > 0 || slices.ContainsFunc(typesOf(call.Args), carriesCode)
		}
		s.visit(callee)
	}
	s.values = append(s.values, handout.ValuesIn(in)...)
}

// box counts the parts of a value too, since their methods may be promoted or found by reflection.
func (s *earlyScan) box(t types.Type) {
	if s.boxed[t] {
		return
	}
	s.boxed[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() == s.pkg.Pkg {
		s.methods = slices.AppendSeq(s.methods, named.Origin().Methods())
	}
	for _, part := range partsOf(t) {
		s.box(part)
	}
}
