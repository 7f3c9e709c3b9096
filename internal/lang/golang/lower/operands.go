package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/query"
)

// This file knows the operands whose turn depends on what is done with them. It follows the compiler's walk/order.go:
// one that is passed to the runtime by address, and has none, is copied before the calls that follow it.

func (s postponements) noteOperands(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		s.noteAssignment(node)
	case *ast.ValueSpec:
		if node.Type != nil && len(node.Values) == len(node.Names) {
			for _, value := range node.Values {
				s.noteConverted(value, s.info.TypeOf(node.Type))
			}
		}
	case *ast.RangeStmt:
		s.noteLaterTarget(node.Value)
	case *ast.ReturnStmt:
		if len(node.Results) == s.results.Len() {
			for i, result := range node.Results {
				s.noteConverted(result, s.results.At(i).Type())
			}
		}
	case *ast.BinaryExpr:
		if (node.Op == token.EQL || node.Op == token.NEQ) && isAggregate(s.info.TypeOf(node.X)) && isAggregate(s.info.TypeOf(node.Y)) {
			s.noteCompared(node)
		}
	case *ast.IndexExpr:
		if key := s.keyType(node); key != nil && s.isOpen(key) {
			s.doubt(node.Index)
		} else if key != nil && !s.isPassedInWords(key) {
			s.noteAddressed(node.Index)
			if types.IsInterface(key) && !types.IsInterface(s.info.TypeOf(node.Index)) {
				s.copied[node.Index] = true
			}
		}
	case *ast.CallExpr:
		s.noteReceiver(node)
		for i, arg := range node.Args {
			s.noteConverted(arg, s.parameterType(node, i))
		}
	case *ast.CompositeLit:
		s.noteElements(node)
	}
}

func (s postponements) noteAssignment(assignment *ast.AssignStmt) {
	for i, target := range assignment.Lhs {
		if s.assigned[ast.Unparen(target)] = true; i > 0 {
			s.noteLaterTarget(target)
		}
		if len(assignment.Rhs) == len(assignment.Lhs) {
			s.noteConverted(assignment.Rhs[i], s.info.TypeOf(target))
		}
	}
	entry, isIndex := assignment.Lhs[0].(*ast.IndexExpr)
	call, isCall := assignment.Rhs[0].(*ast.CallExpr)
	if len(assignment.Lhs) > 1 || !isIndex || !isCall || s.keyType(entry) == nil || types.ExprString(call.Fun) != "append" || !s.info.Types[call.Fun].IsBuiltin() {
		return
	}
	// In m[k] = append(m[k], ...), the map and the key are read first, unless they are variables that need no conversion.
	if list, ok := call.Args[0].(*ast.IndexExpr); ok && types.ExprString(list) == types.ExprString(entry) {
		key := s.keyType(entry)
		asItIs := s.isOpen(key) || !s.isPassedInWords(key) || slices.Contains([]string{"string", "uint32", "uint64"}, types.Unalias(key).String())
		for _, side := range []*ast.IndexExpr{entry, list} {
			s.copied[side.X], s.copied[side.Index] = !s.isVariable(side.X), !s.isVariable(side.Index) || !asItIs
		}
	}
}

// noteCompared notes the operands of a comparison of structs or arrays, which are copied after the calls in both.
func (s postponements) noteCompared(comparison *ast.BinaryExpr) {
	s.noteAddressed(comparison.Y)
	if !s.hasCall(comparison.Y) {
		s.noteAddressed(comparison.X)
	} else if !s.info.Types[comparison.X].Addressable() && !s.info.Types[comparison.Y].Addressable() {
		s.copied[comparison] = true
	}
}

func (s postponements) hasCall(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && !s.info.Types[call.Fun].IsType() {
			return true
		}
	}
	return false
}

func (s postponements) noteLaterTarget(target ast.Expr) {
	switch target := ast.Unparen(target).(type) {
	case *ast.SelectorExpr:
		s.laterTargets[target.Sel.Pos()] = target
	case *ast.IndexExpr:
		s.laterTargets[target.Lbrack] = target
	}
}

func (s postponements) noteElements(literal *ast.CompositeLit) {
	t := s.info.TypeOf(literal).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	for i, element := range literal.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if keyed {
			element = pair.Value
		}
		switch t := t.(type) {
		case *types.Struct:
			if keyed {
				s.noteConverted(element, s.info.TypeOf(pair.Key))
			} else {
				s.noteConverted(element, t.Field(i).Type())
			}
		case interface{ Elem() types.Type }:
			s.noteConverted(element, t.Elem())
		}
	}
}

// noteConverted notes an operand that is given a type, which may be an interface. The type is nil for a blank.
func (s postponements) noteConverted(e ast.Expr, to types.Type) {
	from := s.info.TypeOf(e)
	if _, several := from.(*types.Tuple); several || to == nil || from == nil || !types.IsInterface(to) || query.IsTypeParam(to) {
		return
	}
	if from = types.Default(from); types.IsInterface(from) && !query.IsTypeParam(from) || query.Is(from, types.IsUntyped) || s.info.Types[e].IsType() {
		return
	} else if s.isOpen(from) {
		s.doubt(e)
		return
	}
	_, isSlice := soleComponent(from).(*types.Slice)
	size := s.sizes.Sizeof(from)
	isNumber := size > 1 && size == s.sizes.Alignof(from) && !isPointerShaped(from)
	if !isNumber && !isSlice && !query.Is(soleComponent(from), types.IsString) {
		s.noteAddressed(e)
	}
}

func (s postponements) noteAddressed(e ast.Expr) {
	if !s.info.Types[e].Addressable() {
		s.copied[e] = true
	}
}

// parameterType is the type that a call or a conversion gives to an argument, or nil.
func (s postponements) parameterType(call *ast.CallExpr, i int) types.Type {
	callee := s.info.Types[call.Fun]
	if callee.Type == nil || callee.IsType() {
		return callee.Type
	}
	sig, ok := callee.Type.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() == 0 {
		return nil
	}
	last := sig.Params().Len() - 1
	t := sig.Params().At(min(i, last)).Type()
	if list, ok := t.(*types.Slice); ok && i >= last && sig.Variadic() && !call.Ellipsis.IsValid() {
		return list.Elem()
	}
	return t
}

// keyType is nil unless an expression is an entry of a map.
func (s postponements) keyType(e *ast.IndexExpr) types.Type {
	if t := s.info.TypeOf(e.X); t != nil {
		if table, ok := t.Underlying().(*types.Map); ok {
			return table.Key()
		}
	}
	return nil
}

// isPassedInWords reports whether the runtime takes the keys of a type by value.
func (s postponements) isPassedInWords(key types.Type) bool {
	size, part := s.sizes.Sizeof(key), soleComponent(key)
	return query.Is(part, types.IsString) || (size == 4 || size == 8) && size == s.sizes.Alignof(key) && !query.Is(part, types.IsFloat)
}

// borrowsBytes reports whether a key has a string in it that is made of bytes. The compiler does not copy those, and looks it up at once.
func (s postponements) borrowsBytes(key ast.Expr) bool {
	switch key := ast.Unparen(key).(type) {
	case *ast.KeyValueExpr:
		return s.borrowsBytes(key.Value)
	case *ast.CompositeLit:
		return slices.ContainsFunc(key.Elts, s.borrowsBytes)
	case *ast.CallExpr:
		if s.info.Types[key.Fun].IsType() && query.Is(s.info.TypeOf(key), types.IsString) {
			list, ok := s.info.TypeOf(key.Args[0]).Underlying().(*types.Slice)
			return ok && types.Identical(list.Elem().Underlying(), types.Typ[types.Byte])
		}
	}
	return false
}

func (s postponements) isVariable(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return s.info.Selections[e] == nil // of another package
	case *ast.Ident:
		return true
	}
	return false
}

func isAggregate(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}

// isPointerShaped reports whether a value is one pointer to the runtime, and so is held by an interface as it is.
func isPointerShaped(t types.Type) bool {
	switch part := soleComponent(t); part.(type) {
	case *types.Pointer, *types.Map, *types.Chan, *types.Signature:
		return true
	default:
		return part == types.Typ[types.UnsafePointer]
	}
}

// soleComponent is the underlying type of the one field or element of a type, if it has just one, and else its own.
func soleComponent(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		if t.NumFields() == 1 {
			return soleComponent(t.Field(0).Type())
		}
	case *types.Array:
		if t.Len() == 1 {
			return soleComponent(t.Elem())
		}
	}
	return t.Underlying()
}
