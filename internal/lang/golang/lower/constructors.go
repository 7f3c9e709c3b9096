package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// A constructor of the library may only keep its arguments, so that a bad one fails when its result is used, as in
// http.StripPrefix("/a", nil). It is taken to be fine with any text or list, and with references that are set.

// anyNumberArguments are known to be fine with any number. Each is a function, and the name of a parameter.
var anyNumberArguments = strings.Fields(`io.LimitReader:n io.NewSectionReader:off io.NewSectionReader:n io.NewOffsetWriter:off
		net/http.MaxBytesReader:n net/http.MaxBytesHandler:n bufio.NewReaderSize:size bufio.NewWriterSize:size
		compress/flate.NewWriter:level compress/gzip.NewWriterLevel:level compress/zlib.NewWriterLevel:level
		math/rand.NewSource:seed math/rand/v2.NewPCG:seed1 math/rand/v2.NewPCG:seed2 os.OpenFile:flag os.OpenFile:perm
		slices.Chunk:n`)

// tryConstructor tries the arguments of a dependency's function whose result is handed out as code.
func (f *function) tryConstructor(call *ssa.Call) {
	callee := call.Call.StaticCallee()
	if callee == nil || callee.Object() == nil || f.effects().IsChecked(callee) || len(call.Call.Args) == 0 {
		return
	}
	how, leaves, isFiled := ir.Kept, false, false
	for _, result := range resultsOf(call) {
		if !isReference(result.Type()) || result.Type().String() == "error" {
			continue
		}
		how, leaves = max(how, f.resultHanding(result)), leaves || f.handouts().Leaves(result)
		if f.isStandard(callee) && f.handouts().IsFiled(result) {
			how, isFiled = max(how, f.handing(result)), true
		}
	}
	if !f.isStandard(callee) {
		if how != ir.Kept {
			f.later(func() { f.doubtLater(how, "the code that "+query.Origin(callee).String()+" returns") })
		}
		return
	}
	for _, arg := range handout.ArgumentsOf(&call.Call) {
		switch {
		case arg.MayBeNil():
		case how != ir.Kept:
			f.tryArgument(how, arg.Name, arg.Value)
		case leaves && handout.IsCallable(arg.Value.Type()) && f.handouts().MayBeOwnNil(arg.Value):
			f.tryArgument(ir.Stored, arg.Name, arg.Value) // as in a *bufio.Writer, whose methods have no verdict either
		}
		if box, ok := arg.Value.(*ssa.MakeInterface); ok && (leaves || isFiled) && f.effects().Declares(box.X.Type()) {
			f.tryCounts(box)
		}
	}
}

// tryCounts tries the methods of the program's own stream whose counts the library relies on.
func (f *function) tryCounts(box *ssa.MakeInterface) {
	for method := range box.Type().Underlying().(*types.Interface).Methods() {
		if promiseOf(method.Name(), method.Signature()) == "" {
			continue
		}
		f.later(func() {
			receiver, own := f.value(box)[1:], f.method(box.X.Type(), method.Id())
			f.Emit(ir.Instr{Kind: ir.Clobber, Args: receiver})
			args := f.anyWords(f.Layouts.Regions(method.Signature().Params()))
			count := f.Emit(ir.Instr{Kind: ir.Call, Func: own, Args: slices.Concat(receiver, args), Later: ir.Stored}, own.Results...)[0]
			f.Assume(f.or(f.less(count, ir.Int(0)), f.less(args[2], count)))
			f.doubtLater(ir.Stored, "a count of "+method.Name()+" that may be out of range")
		})
	}
}

func resultsOf(call *ssa.Call) (results []ssa.Value) {
	if _, several := call.Type().(*types.Tuple); !several {
		return []ssa.Value{call}
	}
	for _, user := range *call.Referrers() {
		if part, ok := user.(*ssa.Extract); ok {
			results = append(results, part)
		}
	}
	return results
}

func (f *function) tryArgument(how ir.Handing, name string, arg ssa.Value) {
	t := arg.Type()
	if f.handouts().MayHoldBroken(arg) {
		f.later(func() { f.doubtLater(how, "a value that may have been made with a nil, as "+name) })
	}
	switch {
	case slices.Contains(anyNumberArguments, name):
	case t.String() == "time.Duration", t.String() == "error":
	case name == "net/http.RedirectHandler:code":
		f.later(func() {
			code := f.value(arg)[0]
			f.Assume(f.or(f.less(code, ir.Int(100)), f.less(ir.Int(999), code)))
			f.doubtLater(how, "a status code that may be invalid")
		})
	case query.Is(t, types.IsNumeric):
		f.later(func() { f.doubtLater(how, "what is demanded of the number "+name) })
	case handout.IsCallable(t), query.IsPointer(t):
		if box, ok := arg.(*ssa.MakeInterface); ok && isReference(box.X.Type()) {
			arg = box.X
		}
		if !f.isPlainlySet(arg) {
			f.later(func() { f.needLater(how, arg.Type(), f.value(arg)) })
		}
	}
}
