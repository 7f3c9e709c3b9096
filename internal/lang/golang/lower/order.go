package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// The language does not say whether x is read before or after the call in
//
//	return x, f()
//
// go/ssa reads it before. The compiler makes a statement's calls first, and reads
// afterwards whatever they did not need. A verdict is about the compiled program.

// schedule lists the instructions of each block in the order in which the compiler runs them.
// The doubtful ones are reads that it may or may not make before a call.
func (p *Program) schedule(fn *ssa.Function) (order [][]ssa.Instruction, doubtful map[ssa.Instruction]bool) {
	postponed := p.postponedOperands(fn)
	order, doubtful = make([][]ssa.Instruction, len(fn.Blocks)), map[ssa.Instruction]bool{}
	waits := postponed.waits
	ahead := map[token.Pos]bool{} // the events that are still to come
	for in := range query.Instructions(fn) {
		if len(waits) > 0 && isEvent(in) {
			ahead[in.Pos()] = true
		}
	}
	queues, until := map[token.Pos][]ssa.Instruction{}, map[ssa.Value]token.Pos{}
	for _, block := range fn.DomPreorder() {
		list := &order[block.Index]
		for _, in := range block.Instrs {
			if isEvent(in) {
				*list = append(append(*list, in), queues[in.Pos()]...)
				delete(queues, in.Pos())
				delete(ahead, in.Pos())
				continue
			}
			event := waits[readPosition(in)]
			for _, operand := range in.Operands(nil) {
				if ahead[until[*operand]] {
					event = until[*operand]
				}
			}
			if !ahead[event] {
				*list = append(*list, in)
				continue
			}
			if queues[event] = append(queues[event], in); postponed.doubts(in, event) {
				doubtful[in] = true
			}
			if v, ok := in.(ssa.Value); ok {
				until[v] = event
			} else if store, ok := in.(*ssa.Store); ok {
				until[variableOf(store.Addr)] = event // a composite literal is not ready before its elements
			}
		}
	}
	postponed.joinAddresses(fn, order)
	return order, doubtful
}

// joinAddresses moves the steps into a field or an element of an assignment's later targets to their stores. In
//
//	x, p.a[i] = 1, 2
//
// x is set even if p is nil.
func (s postponements) joinAddresses(fn *ssa.Function, order [][]ssa.Instruction) {
	if len(s.laterTargets) == 0 {
		return
	}
	steps, moved := map[ssa.Instruction][]ssa.Instruction{}, map[ssa.Instruction]bool{}
	for in := range query.Instructions(fn) {
		store, ok := in.(*ssa.Store)
		if !ok || s.laterTargets[store.Pos()] == nil {
			continue
		}
		target := s.laterTargets[store.Pos()]
		for part := store.Addr; wholeOf(part) != nil && target.Pos() <= part.Pos() && part.Pos() < target.End(); part = wholeOf(part) {
			step := part.(ssa.Instruction)
			steps[in], moved[step] = slices.Insert(steps[in], 0, step), true
		}
	}
	for i, list := range order {
		order[i] = nil
		for _, in := range list {
			if !moved[in] {
				order[i] = append(append(order[i], steps[in]...), in)
			}
		}
	}
}

// isEvent reports whether an instruction may end a call, a receive, or an && or ||.
func isEvent(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Call:
		return in.Pos().IsValid()
	case *ssa.Phi:
		return in.Comment == "&&" || in.Comment == "||"
	case *ssa.UnOp:
		return in.Op == token.ARROW
	}
	return false
}

// readPosition is the place of an instruction that reads memory or may fail.
func readPosition(in ssa.Instruction) token.Pos {
	switch in := in.(type) {
	case *ssa.UnOp:
		if uses := *in.Referrers(); !in.Pos().IsValid() && len(uses) == 1 {
			return uses[0].Pos() // the implicit * of a method's receiver
		}
		return in.Pos()
	case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Convert, *ssa.SliceToArrayPointer:
		return in.Pos()
	}
	return token.NoPos
}

func variableOf(address ssa.Value) ssa.Value {
	for wholeOf(address) != nil {
		address = wholeOf(address)
	}
	return address
}

// wholeOf is what the address of a field or an element is computed from, and nil for other values.
func wholeOf(address ssa.Value) ssa.Value {
	switch part := address.(type) {
	case *ssa.FieldAddr:
		return part.X
	case *ssa.IndexAddr:
		return part.X
	}
	return nil
}

// postponements maps the position of an operation to that of the event after which it runs.
type postponements struct {
	info    *types.Info
	sizes   types.Sizes
	results *types.Tuple
	waits   map[token.Pos]token.Pos
	// laterTargets are the fields and elements that an assignment sets after something else, by the position of the store.
	laterTargets map[token.Pos]ast.Expr
	// copied has the operands that the compiler saves in their turn because of where they stand, and assigned the targets of assignments.
	copied, assigned map[ast.Expr]bool
	// doubted has the operands whose turn depends on the optimiser, or on type arguments.
	doubted map[ast.Expr]bool
	// declaration is the outermost function around the code.
	declaration *ssa.Function
}

func (p *Program) postponedOperands(fn *ssa.Function) postponements {
	pkg := packageOf(fn)
	if pkg == nil {
		return postponements{}
	}
	s := postponements{
		info: p.Source.PackageOf(pkg.Pkg).Info, sizes: p.Source.Sizes, results: fn.Signature.Results(), waits: map[token.Pos]token.Pos{},
		laterTargets: map[token.Pos]ast.Expr{}, copied: map[ast.Expr]bool{}, assigned: map[ast.Expr]bool{}, doubted: map[ast.Expr]bool{},
	}
	for s.declaration = fn; s.declaration.Parent() != nil && s.declaration.Parent().Syntax() != nil; {
		s.declaration = s.declaration.Parent()
	}
	if fn.Syntax() != nil {
		s.group(fn.Syntax())
	} else if fn == pkg.Func("init") && s.info != nil {
		for _, initialiser := range s.info.InitOrder {
			s.initialiser(initialiser.Rhs)
		}
	}
	return s
}

// initialiser follows the compiler in giving each element of a package variable's literal a statement of its own.
func (s postponements) initialiser(e ast.Expr) {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	} else if pair, ok := e.(*ast.KeyValueExpr); ok {
		e = pair.Value
	}
	literal, ok := e.(*ast.CompositeLit)
	if !ok {
		s.group(&ast.ExprStmt{X: e})
		return
	}
	for _, element := range literal.Elts {
		s.initialiser(element)
	}
}

// group postpones the operations under a node until the last event among them.
// It returns the position of the last event of all, which may be the node's own.
func (s postponements) group(root ast.Node) (last token.Pos) {
	var operations []token.Pos
	ast.Inspect(root, func(node ast.Node) bool {
		s.noteOperands(node)
		e, isExpr := node.(ast.Expr)
		switch {
		case node == root || node == nil:
			return true
		case isExpr && (s.copied[e] && !isWhole(e, root) || hasOrderedOperands(root)):
			last = cmp.Or(s.group(&ast.ExprStmt{X: e}), last)
		case !isExpr:
			s.group(node)
		case s.runsInPlace(e):
			last = cmp.Or(s.group(e), last)
		default:
			operations = append(operations, operatorOf(e))
			return true
		}
		return false
	})
	if call, ok := root.(*ast.CallExpr); ok {
		operations = append(operations, call.Lparen)
	}
	for _, at := range operations {
		if last.IsValid() && at.IsValid() {
			s.waits[at] = last
		}
	}
	switch root := root.(type) {
	case *ast.CallExpr:
		if !s.info.Types[root.Fun].IsType() && !s.isPure(root) {
			return root.Lparen
		}
	case *ast.UnaryExpr:
		return root.OpPos
	case *ast.BinaryExpr:
		if last.IsValid() {
			return root.OpPos
		}
	}
	return last
}

// isWhole reports whether a node is a statement of nothing but the expression.
func isWhole(e ast.Expr, node ast.Node) bool {
	statement, ok := node.(*ast.ExprStmt)
	return ok && statement.X == e
}

// hasOrderedOperands reports whether each expression directly under a node is finished before the next begins.
func hasOrderedOperands(node ast.Node) bool {
	switch node.(type) {
	case *ast.BinaryExpr, *ast.CaseClause, *ast.RangeStmt, *ast.CompositeLit: // of these expressions, only && and || and maps are groups
		return true
	}
	return false
}

// runsInPlace reports whether the compiler evaluates an expression in its turn among the calls.
func (s postponements) runsInPlace(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		if !s.info.Types[e.Fun].IsType() {
			return true
		}
		_, toSlice := s.info.TypeOf(e).Underlying().(*types.Slice)
		return toSlice && query.Is(s.info.TypeOf(e.Args[0]), types.IsString)
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	case *ast.CompositeLit:
		_, isMap := s.info.TypeOf(e).Underlying().(*types.Map)
		return isMap
	case *ast.TypeAssertExpr:
		return e.Type == nil || !isPointerShaped(s.info.TypeOf(e.Type))
	case *ast.SliceExpr:
		return true
	case *ast.IndexExpr:
		return s.keyType(e) != nil && !s.assigned[e] && s.borrowsBytes(e.Index)
	}
	return false
}

// isPure reports whether a call is of a built-in function that writes nothing.
func (s postponements) isPure(call *ast.CallExpr) bool {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	return s.info.Types[call.Fun].IsBuiltin() && (name == nil || name.Name != "append" && name.Name != "copy")
}

// operatorOf is the position that go/ssa gives to the instruction for an expression.
func operatorOf(e ast.Expr) token.Pos {
	switch e := e.(type) {
	case *ast.Ident, *ast.StarExpr:
		return e.Pos()
	case *ast.IndexExpr:
		return e.Lbrack
	case *ast.BinaryExpr:
		return e.OpPos
	case *ast.CallExpr:
		return e.Lparen
	}
	return token.NoPos
}
