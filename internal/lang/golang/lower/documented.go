package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/models"
)

// This file tells the facts stage of results that are never nil, where it cannot see that from the code.

// givers are the functions of the standard library whose first result is not nil, unless their last is an error that is not.
var givers = func() (names []string) {
	for _, line := range []string{
		"net/http: NewRequest NewRequestWithContext Get Head Post PostForm ReadRequest ReadResponse",
		"(*net/http.Client): Do Get Head Post PostForm",
		"(*net/http.Request): Context WithContext Clone Cookie",
		"database/sql: Open OpenDB",
		"(*database/sql.DB): Begin BeginTx Conn Exec ExecContext Prepare PrepareContext Query QueryContext QueryRow QueryRowContext",
		"(*database/sql.Tx): Exec ExecContext Prepare PrepareContext Query QueryContext QueryRow QueryRowContext",
		"(*database/sql.Stmt): Exec ExecContext Query QueryContext QueryRow QueryRowContext",
		"compress/gzip: NewReader NewWriter NewWriterLevel",
		"compress/flate: NewReader NewWriter",
		"compress/zlib: NewReader NewWriter NewWriterLevel",
		"log/slog: Default New With",
	} {
		for _, named := range models.Promised("//cosym:promise " + line) {
			names = append(names, named.Name)
		}
	}
	return names
}()

func (b *builder) inFactsStage() ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.IfFacts}, boolRegion)[0]
}

// assumeGiven follows a call with what the library documents of its results.
func (f *function) assumeGiven(call *ssa.CallCommon, results words) {
	if f.Block == nil || !f.effects().IsChecked(f.source) || !f.givesNoNil(call) {
		return
	}
	f.If(f.inFactsStage(), func() {
		given := f.Not(f.IsZero(results[0]))
		if all := call.Signature().Results(); all.Len() > 1 {
			given = f.or(given, f.Not(f.IsZero(results[len(f.Layouts.Regions(all.At(0).Type()))])))
		}
		f.Assume(given)
	}, nil)
}

func (f *function) givesNoNil(call *ssa.CallCommon) bool {
	if callee := call.StaticCallee(); callee != nil {
		return f.isStandard(callee) && !f.effects().IsChecked(callee) && slices.Contains(givers, callee.String())
	} else if !call.IsInvoke() || !strings.HasSuffix(call.Method.FullName(), "net/http.ResponseWriter).Header") {
		return false
	}
	own, complete := f.effects().Implementers(call.Value.Type().Underlying().(*types.Interface))
	return complete && len(own) == 0 && f.effects().IsClosed(f.source)
}

// lookUp reads a map, which may be a table that is known to have the key.
func (f *function) lookUp(v *ssa.Lookup, t *types.Map) words {
	object := f.value(v.X)[0]
	found := f.mapLookup(v.X.Type(), object, f.value(v.Index))
	if f.Block != nil && f.effects().AlwaysHas(t, v.Index) {
		f.If(f.inFactsStage(), func() { f.Assume(f.or(f.IsZero(object), found[len(found)-1])) }, nil)
	}
	if !v.CommaOk {
		return found[:len(found)-1]
	}
	return found
}
