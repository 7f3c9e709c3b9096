// Package input writes a model of a failure as Go source: the call, and before
// it the statements that build arguments which share memory or form cycles.
//
// It reads the model twice. The first reading lists every pointer and slice, so
// that each can be given a place: an object of its own, or a part of another.
// The second writes the text.
//
// For concrete runs there is no model. A Plan writes a driver, which makes the arguments
// out of texts and numbers, and then the call that the driver made with some of those.
package input

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/native"
	"cosym/internal/term"
)

// World is what writing an input needs to know about the program. None of it may take the program's lock.
type World struct {
	Package *types.Package
	Layouts *layout.Table
	Program ir.Program
	GoType  func(*ir.Type) types.Type
	// Global finds an exported variable of the type that has this value, or returns nil.
	Global func(t types.Type, words []term.Term) *ssa.Global
	// ZeroIsValid reports whether callers may use the zero value of a type with unexported fields.
	ZeroIsValid func(*types.Named) bool
	// SampleOf gives the sample of the library that has a type, if any.
	SampleOf func(types.Type) (models.Sample, bool)
	// Functions, if not nil, lists the exported functions of a package.
	Functions func(*types.Package) []*ssa.Function
	// History, if not nil, is what the function stands for, and is written in the place of its call.
	History *history.History
	// Sequel, if not nil, is what the function, or the last call of the History, is the harness of.
	Sequel *handout.Sequel
	// Names, if not nil, gives the name under which each package is imported, or "".
	Names types.Qualifier
}

// Text is an input, in the forms that it is needed in.
type Text struct {
	native.Case
	Shown string
	// ForEngine, if not nil, is the Inside form with models in place of the library's values.
	ForEngine *native.Source
}

// FuncName is that of the function which the engine runs: a driver, a history, or an input itself.
const FuncName = "cosymInput"

// unwritable ends the writing of an input that no caller could make.
type unwritable struct{ error }

func refuse(format string, args ...any) { panic(unwritable{fmt.Errorf(format, args...)}) }

// catchRefusal is to be deferred.
func catchRefusal(err *error) {
	if cause := recover(); cause != nil {
		refusal, ok := cause.(unwritable)
		if !ok {
			panic(cause)
		}
		*err = refusal.error
	}
}

// writer writes one form of one input.
type writer struct {
	World
	*check.Witness
	inside  bool
	private bool // the text uses names that an importer cannot
	// modelled says that it has a sample of which the engine knows only a model, and forEngine that it is to name the model.
	modelled, forEngine bool

	imports    map[string]string
	decls      []string
	statements []string
	names      int
	depth      int

	references []reference
	blocks     []*block // nil during the first reading
	maps       map[uint64]*object
}

// Write returns the source of a call of fn.
func Write(world World, fn *ssa.Function, witness *check.Witness) (text *Text, err error) {
	defer catchRefusal(&err)
	survey := &writer{World: world, Witness: witness}
	survey.call(fn)
	form := func(inside, forEngine bool) (native.Source, bool) {
		w := &writer{World: world, Witness: witness, inside: inside, forEngine: forEngine, maps: survey.mapUses()}
		w.blocks = w.arrange(survey.references)
		call := w.call(fn)
		return native.Source{Imports: w.imports, Decls: strings.Join(w.decls, "\n"), Body: strings.Join(append(w.statements, call), "; ")}, w.private
	}
	text = world.inBothForms(func(inside bool) (native.Source, bool) { return form(inside, false) })
	if survey.modelled {
		source, _ := form(true, true)
		text.ForEngine = &source
	}
	return text, nil
}

// inBothForms writes an input as it is inside its package and, unless it uses private names, as it is outside.
func (world World) inBothForms(form func(inside bool) (source native.Source, private bool)) *Text {
	text := &Text{}
	text.Inside, _ = form(true)
	shown := text.Inside
	if outside, private := form(false); !private && world.Package.Name() != "main" {
		text.Outside, shown = &outside, outside
	}
	text.Shown = strings.TrimPrefix(shown.Decls+"\n"+shown.Body, "\n")
	return text
}

func (w *writer) call(fn *ssa.Function) string {
	w.imports = map[string]string{}
	if w.maps == nil {
		w.maps = map[uint64]*object{}
	}
	words := make([]term.Term, len(w.Args))
	for i, arg := range w.Args {
		words[i] = w.word(arg)
	}
	var args []string
	for i, p := range fn.Params {
		n := len(w.Layouts.Of(p.Type()).Words)
		if w.isEarlier(fn, i) {
			args = append(args, w.earlierCalls(p.Type(), words[0]))
		} else {
			isReceiver := i == 0 && (fn.Signature.Recv() != nil || w.Sequel != nil && w.Sequel.Func.Signature.Recv() != nil)
			args = append(args, w.value(p.Type(), words[:n], isReceiver))
		}
		words = words[n:]
	}
	if w.History != nil {
		return strings.Join(w.History.Statements(speller{w}, args, false), "; ")
	} else if w.Sequel != nil {
		return w.Sequel.Statements(speller{w}, args)
	}
	return w.callWith(fn, args)
}

// callWith writes a call. Variadic arguments are given as one slice, or as "" if there are none.
func (w *writer) callWith(fn *ssa.Function, args []string) string {
	if last := len(args) - 1; fn.Signature.Variadic() && args[last] == "" {
		args = args[:last]
	} else if fn.Signature.Variadic() {
		args[last] += "..."
	}
	object := fn.Object()
	if w.private = w.private || !object.Exported(); fn.Signature.Recv() != nil {
		if strings.ContainsAny(args[0][:1], "&*") {
			args[0] = "(" + args[0] + ")"
		}
		return args[0] + "." + object.Name() + "(" + strings.Join(args[1:], ", ") + ")"
	}
	name := w.qualified(object)
	if targs := fn.TypeArgs(); len(targs) > 0 {
		var names []string
		for _, t := range targs {
			names = append(names, w.typeText(t))
		}
		name += "[" + strings.Join(names, ", ") + "]"
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// word is the value of an unknown. One that the failure does not depend on is nil where it can be.
func (w *writer) word(cell term.Term) term.Term {
	if region := w.Machine.Space.Meaning(cell.Symbol()).Region; region.Nullable() && !w.Model.Has(cell) {
		return region.Zero()
	}
	return w.Model.Value(cell)
}

func (w *writer) read(r *ir.Region, column term.Term, row int64) term.Term {
	return w.word(w.Machine.Space.Initial(r, column, term.Int(row)))
}
