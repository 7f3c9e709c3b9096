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
	how := ir.Kept
	for _, result := range resultsOf(call) {
		if isReference(result.Type()) && result.Type().String() != "error" {
			how = max(how, f.resultHanding(result))
		}
		if f.isStandard(callee) && result.Type().String() != "error" && f.handouts().IsFiled(result) {
			how = max(how, f.handing(result))
		}
	}
	name := query.Origin(callee).String()
	if how == ir.Kept {
		return
	} else if !f.isStandard(callee) {
		f.later(func() { f.doubtLater(how, "the code that "+name+" returns") })
		return
	}
	for _, arg := range handout.ArgumentsOf(&call.Call) {
		if !arg.MayBeNil() {
			f.tryArgument(how, arg.Name, arg.Value)
		}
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
