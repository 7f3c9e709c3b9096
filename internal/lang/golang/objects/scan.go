package objects

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// scan is what the code of one package does with its classes.
type scan struct {
	*Index
	path      string
	functions []*ssa.Function // in source order
	callers   map[*ssa.Function][]*ssa.Function
	// external has the functions that may be called in any way but a plain call in the package.
	external map[*ssa.Function]bool
	invoked  map[string]bool
	// alike has the structs that the source writes out, by their fieldNames.
	alike     map[string][]*types.Struct
	unwinding *unwinding // nil until needed
	// converts says that it gives some struct another's fields, or uses unsafe.Pointer.
	converts bool
	hasInit  bool

	handling map[string]handling
	changes  map[string]map[*ssa.Function]*Change
	fields   map[*types.Var]*usage
}

// Change is what a function's own code does to the objects of a class.
type Change struct {
	Makes  bool
	Writes []*types.Var
}

// usage is what a package does with one field.
type usage struct {
	escapes, rewritten    bool
	indexes, compared     bool
	loaded, stored        []ssa.Value
	judged, neverHoldsNil bool
	constants             []int64
}

func (x *Index) scanOf(pkg *load.Package) *scan {
	if s := x.scans[pkg]; s != nil {
		return s
	}
	pkg.SSA.Build()
	s := &scan{
		Index: x, path: pkg.Path, callers: map[*ssa.Function][]*ssa.Function{}, alike: map[string][]*types.Struct{},
		external: map[*ssa.Function]bool{}, invoked: map[string]bool{},
		handling: map[string]handling{}, changes: map[string]map[*ssa.Function]*Change{}, fields: map[*types.Var]*usage{},
	}
	s.add(pkg.SSA.Func("init"))
	s.external[s.functions[0]] = true
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Name != "_" {
				fn := x.source.SSA.FuncValue(pkg.Info.Defs[decl.Name].(*types.Func))
				s.add(fn)
				s.hasInit = s.hasInit || decl.Recv == nil && decl.Name.Name == "init"
				s.external[fn] = decl.Name.IsExported() || decl.Name.Name == "main" || isLinked(decl)
			}
		}
	}
	for _, fn := range s.functions {
		for in := range query.Instructions(fn) {
			s.noteFunctions(in)
			s.noteObjects(in)
			s.noteGeneric(in)
		}
	}
	s.noteTwins(pkg)
	x.scans[pkg] = s
	return s
}

var linkDirective = regexp.MustCompile(`^//(go:linkname|export) `)

func isLinked(decl *ast.FuncDecl) bool {
	return decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return linkDirective.MatchString(c.Text) })
}

func (s *scan) add(fn *ssa.Function) {
	s.functions = append(s.functions, fn)
	for _, inner := range fn.AnonFuncs {
		s.add(inner)
	}
}

// declared is the function whose source is run by an instance or a wrapper, or nil for a method of an interface.
func (s *scan) declared(fn *ssa.Function) *ssa.Function {
	if method, ok := fn.Object().(*types.Func); ok {
		if fn = s.source.SSA.FuncValue(method.Origin()); fn == nil {
			s.invoked[method.Name()] = true
		}
	}
	return fn
}

func (s *scan) isExternal(fn *ssa.Function) bool {
	return s.external[fn] || fn.Signature.Recv() != nil && s.invoked[fn.Name()]
}

func (s *scan) noteFunctions(in ssa.Instruction) {
	var called *ssa.Value
	switch in := in.(type) {
	case *ssa.MakeClosure:
		// Its uses are those of the function.
		called = &in.Fn
		s.declared(in.Fn.(*ssa.Function))
	case ssa.CallInstruction:
		c := in.Common()
		if c.IsInvoke() {
			s.invoked[c.Method.Name()] = true
		} else if _, plain := in.(*ssa.Call); plain && c.StaticCallee() != nil {
			called = &c.Value
			if callee := s.declared(c.StaticCallee()); !slices.Contains(s.callers[callee], in.Parent()) {
				s.callers[callee] = append(s.callers[callee], in.Parent())
			}
		}
	}
	for _, operand := range in.Operands(nil) {
		if fn := functionOf(*operand); fn != nil && operand != called {
			s.external[s.declared(fn)] = true
		}
	}
}

// functionOf is the function that a value is, or is a closure of, or else nil.
func functionOf(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	fn, _ := v.(*ssa.Function)
	return fn
}

func (s *scan) change(class string, by *ssa.Function) *Change {
	if s.changes[class] == nil {
		s.changes[class] = map[*ssa.Function]*Change{}
	}
	if s.changes[class][by] == nil {
		s.changes[class][by] = &Change{}
	}
	return s.changes[class][by]
}

func (s *scan) usage(field *types.Var) *usage {
	if s.fields[field] == nil {
		s.fields[field] = &usage{}
	}
	return s.fields[field]
}

func (s *scan) handles(how handling, t types.Type) {
	for _, class := range s.Held(t) {
		s.handling[class] |= how
	}
}

func (s *scan) noteObjects(in ssa.Instruction) {
	var assigned *ssa.Value
	switch in := in.(type) {
	case *ssa.Alloc:
		if class := s.ClassOf(behind(in.Type())); class != "" && StartsAsZero(in) {
			s.change(class, in.Parent()).Makes = true
		}
	case *ssa.FieldAddr:
		s.noteField(in)
	case *ssa.Store:
		if _, own := in.Addr.(*ssa.Alloc); !own {
			s.handles(assigns, in.Val.Type())
		}
		if _, zero := in.Val.(*ssa.Const); zero && s.ClassOf(in.Val.Type()) != "" {
			assigned = &in.Val
			change := s.change(s.ClassOf(in.Val.Type()), in.Parent())
			change.Writes = slices.AppendSeq(change.Writes, in.Val.Type().Underlying().(*types.Struct).Fields())
		}
	case *ssa.UnOp:
		if in.Op == token.MUL {
			s.handles(copies, in.Type())
		}
	case *ssa.Field:
		if field := FieldBehind(in); field != nil {
			s.usage(field).loaded = append(s.usage(field).loaded, in)
		}
	case *ssa.Convert:
		s.converts = s.converts || (mayBeUnsafe(in.X.Type()) || mayBeUnsafe(in.Type())) && !s.tame(s.path)
	case *ssa.TypeAssert:
		if in.CommaOk {
			s.handles(zeroes, in.AssertedType)
		}
	case *ssa.ChangeType:
		from, to := behind(in.X.Type()), behind(in.Type())
		if structure, ok := from.Underlying().(*types.Struct); ok && structure != to.Underlying() {
			s.converts = s.converts || query.AnyField(structure, Tracks)
		}
		if s.ClassOf(from) != s.ClassOf(to) {
			s.handles(disguises, from)
			s.handles(disguises, to)
		}
	case ssa.CallInstruction:
		if slices.Contains([]string{"append", "copy", "clear"}, query.Builtin(in.Common())) {
			for _, class := range s.contained(in.Common().Args[0].Type()) {
				s.handling[class] |= assigns | copies
			}
		}
	}
	if _, compares := in.(*ssa.BinOp); !compares {
		for _, operand := range in.Operands(nil) {
			if zero, ok := (*operand).(*ssa.Const); ok && operand != assigned {
				s.handles(zeroes, zero.Type())
			}
		}
	}
}

func (s *scan) noteField(address *ssa.FieldAddr) {
	field := FieldOf(address)
	if !Tracks(field) {
		return
	}
	u, fn := s.usage(field.Origin()), address.Parent()
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.DebugRef:
		case *ssa.UnOp:
			u.follow(user, 0)
			u.loaded = append(u.loaded, user)
		case *ssa.Store:
			_, own := address.X.(*ssa.Alloc)
			u.rewritten, u.escapes = u.rewritten || !own, u.escapes || user.Val == address
			u.noteConstant(user.Val)
			u.stored = append(u.stored, user.Val)
			change := s.change(s.ClassOf(behind(address.X.Type())), fn)
			change.Writes = append(change.Writes, field)
		default:
			u.escapes = true
		}
	}
}

// follow looks a few steps ahead for what is done with a value of the field.
func (u *usage) follow(v ssa.Value, depth int) {
	for _, user := range *v.Referrers() {
		switch user := user.(type) {
		case *ssa.IndexAddr, *ssa.Index, *ssa.Slice, *ssa.MakeSlice, *ssa.Lookup:
			u.indexes = true
		case *ssa.BinOp:
			_, constantX := user.X.(*ssa.Const)
			_, constantY := user.Y.(*ssa.Const)
			u.compared = u.compared || user.Op.Precedence() == token.EQL.Precedence() && !constantX && !constantY
			u.noteConstant(user.X)
			u.noteConstant(user.Y)
			u.indexes = u.indexes || user.Y == v && slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, user.Op)
		}
		switch user.(type) {
		case *ssa.BinOp, *ssa.Convert, *ssa.ChangeType, *ssa.Phi, *ssa.Call:
			if depth < 2 {
				u.follow(user.(ssa.Value), depth+1)
			}
		}
	}
}

func (u *usage) noteConstant(v ssa.Value) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
		if n, exact := constant.Int64Val(c.Value); exact && !slices.Contains(u.constants, n) {
			u.constants = append(u.constants, n)
		}
	}
}
