package input

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/fuzz"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/native"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// Plan is one way to make the arguments of a function out of texts and numbers, as its callers would.
type Plan struct {
	World
	// Bytes is package bytes, which makes streams. It may be nil.
	Bytes *types.Package
	// Constants lists those of an enumeration type.
	Constants func(types.Type) []term.Term
	// Constructors lists the functions that make an object, the most usual first.
	Constructors func(*types.Named) []*types.Func
	Func         *ssa.Function
	// Twice repeats the call, as a program that registers something might.
	Twice bool
	// Renames gives the first of the two calls another name, which is its first string.
	Renames bool
	// Variant selects among the ways.
	Variant int
	// Varied lets the lengths of lists, and the contents of maps and inner arrays, depend on the input too.
	Varied bool
}

// Driver is the source of a function, named FuncName, that follows a Plan.
type Driver struct {
	native.Source // Decls has the function
	// Numbers has the values that each of its numbers may take.
	Numbers []term.Range
	// Args tells for each word of its parameters which word of the arguments it becomes, or has -1.
	Args []int
	// Constructs says that it calls a constructor, and Zeroes that it passes a zero value with unexported fields, or with a nil that is no leaf.
	Constructs, Zeroes bool
	// Filled is how many of the texts go into a receiver that is a literal, or -1 if it is none.
	Filled int
}

const (
	maxLeaves    = 40
	maxPlanDepth = 4
)

// planner writes a call. Its leaves are parameters, or with values literals.
type planner struct {
	*writer
	plan         Plan
	values       *fuzz.Input
	driver       Driver
	params       []string
	texts, lists int
	// constructing says that the leaves go to a constructor, and word is the argument that the next leaf is, or -1.
	constructing bool
	word         int
}

func (p Plan) planner(inside bool, values *fuzz.Input) *planner {
	return &planner{writer: &writer{World: p.World, inside: inside, imports: map[string]string{}}, plan: p, values: values, word: -1, driver: Driver{Filled: -1}}
}

// Driver writes the function, or says why the plan cannot be followed.
func (p Plan) Driver() (driver Driver, err error) {
	defer catchRefusal(&err)
	w := p.planner(true, nil)
	body := w.body()
	w.driver.Source = native.Source{Imports: w.imports, Decls: fmt.Sprintf("func %s(%s) { %s }", FuncName, strings.Join(w.params, ", "), body)}
	return w.driver, nil
}

// Write returns the source of the call that the Driver makes with some values.
func (p Plan) Write(values fuzz.Input) (text *Text, err error) {
	defer catchRefusal(&err)
	return p.inBothForms(func(inside bool) (native.Source, bool) {
		w := p.planner(inside, &values)
		body := w.body()
		return native.Source{Imports: w.imports, Body: body}, w.private
	}), nil
}

func (w *planner) body() string {
	fn, word := w.plan.Func, 0
	var args []string
	for i, p := range fn.Params {
		w.word, word = word, word+len(w.Layouts.Of(p.Type()).Words)
		if i == len(fn.Params)-1 && fn.Signature.Variadic() && !isPlainData(p.Type().Underlying().(*types.Slice).Elem()) {
			args = append(args, "")
		} else {
			args = append(args, w.make(p.Type(), i == 0 && fn.Signature.Recv() != nil))
		}
		if i == 0 && fn.Signature.Recv() != nil && strings.HasSuffix(args[0], "}") {
			w.driver.Filled = w.texts
		}
	}
	if w.plan.Twice && fn.Signature.Recv() != nil {
		receiver := w.fresh("v")
		w.statements, args[0] = append(w.statements, receiver+" := "+args[0]), receiver
	}
	call := w.callWith(fn, args)
	if w.plan.Twice {
		if i := slices.IndexFunc(fn.Params, func(p *ssa.Parameter) bool { return p.Type() == types.Typ[types.String] }); i >= 0 && w.plan.Renames {
			args[i] = `"other"`
		}
		call = w.callWith(fn, args) + "; " + call
	}
	return strings.Join(append(w.statements, call), "; ")
}

func isPlainData(t types.Type) bool {
	return query.Is(t, types.IsBoolean|types.IsInteger|types.IsFloat|types.IsString)
}

// holdsNil reports whether the zero value of a type has a nil in it that can make a function fail.
func holdsNil(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Map:
		return true
	case *types.Array:
		return holdsNil(u.Elem())
	case *types.Struct:
		return query.AnyField(u, func(v *types.Var) bool { return holdsNil(v.Type()) })
	}
	return query.IsNullable(t)
}

// leaf adds a parameter, unless there are values.
func (w *planner) leaf(t types.Type, literal func() string) string {
	if w.values != nil {
		return literal()
	}
	if len(w.params) >= maxLeaves {
		refuse("it has too many parts")
	}
	for i := range w.Layouts.Of(t).Words {
		if w.word >= 0 {
			w.driver.Args = append(w.driver.Args, w.word+i)
		} else {
			w.driver.Args = append(w.driver.Args, -1)
		}
	}
	name := fmt.Sprint("cosym", len(w.params))
	w.params = append(w.params, name+" "+w.typeText(t))
	return name
}

func (w *planner) text(t types.Type) string {
	w.texts++
	return w.leaf(t, func() string { return strconv.Quote(w.values.Texts[w.texts-1]) })
}

func (w *planner) bytes() string { return "[]byte(" + w.text(types.Typ[types.String]) + ")" }

func (w *planner) number(t types.Type, basic *types.Basic) string {
	sort := w.Layouts.Sort(basic)
	values := term.Full(sort)
	if constants := w.plan.Constants(t); constants != nil {
		values = term.Unsigned(sort, constants[0].Uint(), constants[len(constants)-1].Uint())
	} else if w.constructing && basic.Info()&types.IsInteger != 0 {
		values = term.Unsigned(sort, 1, 64) // what a constructor makes of a senseless size is not the method's fault
	}
	w.driver.Numbers = append(w.driver.Numbers, values)
	return w.leaf(t, func() string {
		text, _ := w.basic(basic, []term.Term{term.Const(sort, w.values.Numbers[len(w.driver.Numbers)-1])})
		return text
	})
}

// absent is nil. It is a leaf, so that a failure which needs it can be blamed on the caller.
func (w *planner) absent(t types.Type) string {
	if w.constructing && w.depth <= 2 {
		refuse("its constructor needs a %s", t)
	}
	return w.leaf(t, func() string { return "nil" })
}

// make writes a value. With typed, the expression has the type even out of context.
func (w *planner) make(t types.Type, typed bool) (text string) {
	if w.depth++; w.depth > maxPlanDepth+2 {
		refuse("it is nested too deeply")
	}
	defer func() { w.depth-- }()
	if _, isArray := t.Underlying().(*types.Array); w.plan.Varied || isArray && w.depth == 1 && w.plan.Variant == 0 {
		if isArray {
			w.word = -1
		}
		if text = w.varied(t); text != "" {
			return text
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Info()&types.IsString != 0 {
			text = w.text(t)
		} else if isPlainData(u) {
			text = w.number(t, u)
		} else {
			return "*new(" + w.typeText(t) + ")"
		}
	case *types.Slice:
		text = w.list(t, u)
	case *types.Array:
		w.driver.Zeroes = w.driver.Zeroes || holdsNil(t)
		return w.typeText(t) + "{}"
	case *types.Map:
		return w.typeText(t) + "{}"
	case *types.Struct:
		w.word = -1
		return w.object(t, false)
	case *types.Pointer:
		if _, ok := u.Elem().Underlying().(*types.Struct); !ok {
			w.driver.Zeroes = w.driver.Zeroes || holdsNil(u.Elem())
			return "new(" + w.typeText(u.Elem()) + ")"
		} else if w.depth > 2 && !w.constructing || w.depth > maxPlanDepth {
			return w.absent(t)
		}
		w.word = -1
		return w.object(u.Elem(), true)
	case *types.Interface:
		return w.implementation(t, u)
	default:
		text = w.absent(t)
	}
	if typed {
		return w.typeText(t) + "(" + text + ")"
	}
	return text
}

func (w *planner) list(t types.Type, slice *types.Slice) string {
	switch elem := slice.Elem(); {
	case types.Identical(elem, types.Typ[types.Byte]):
		return w.bytes()
	case types.Identical(elem, types.Typ[types.Rune]):
		w.word = -1
		return "[]rune(" + w.text(types.Typ[types.String]) + ")"
	case w.depth > 1+w.plan.Variant:
		return "nil"
	case w.depth > 1:
		w.word = -1
		return w.typeText(t) + "{" + w.make(elem, false) + "}"
	}
	var elements []string
	w.lists++
	for range 1 + (w.lists+w.plan.Variant)%2*2 {
		w.word = -1
		elements = append(elements, w.make(slice.Elem(), false))
	}
	return w.typeText(t) + "{" + strings.Join(elements, ", ") + "}"
}

// implementation is a stream where one will do, and for the empty interface something to decode into.
func (w *planner) implementation(t types.Type, methods *types.Interface) string {
	word := w.word
	w.word = -1
	fits := func(name string) bool {
		return w.plan.Bytes != nil && types.Implements(types.NewPointer(w.plan.Bytes.Scope().Lookup(name).Type()), methods)
	}
	named, _ := types.Unalias(t).(*types.Named)
	switch {
	case methods.Empty() && w.depth == 1:
		return [...]string{"new(any)", "new(map[string]any)"}[w.plan.Variant%2]
	case methods.Empty():
		return `""`
	case fits("Reader"):
		return w.qualifier(w.plan.Bytes) + ".NewReader(" + w.bytes() + ")"
	case fits("Buffer") && types.NewMethodSet(t).Lookup(nil, "Read") != nil:
		return w.qualifier(w.plan.Bytes) + ".NewBuffer(" + w.bytes() + ")"
	case fits("Buffer") && types.NewMethodSet(t).Lookup(nil, "String") == nil:
		return "new(" + w.qualifier(w.plan.Bytes) + ".Buffer)"
	case t.String() == "context.Context":
		return w.qualifier(named.Obj().Pkg()) + ".Background()"
	}
	w.word = word
	return w.absent(t)
}

// object is a struct, or a pointer to one: from a constructor if it has unexported fields, and otherwise a literal.
func (w *planner) object(t types.Type, pointer bool) string {
	fields := slices.Collect(t.Underlying().(*types.Struct).Fields())
	named, _ := types.Unalias(t).(*types.Named)
	if named != nil && slices.ContainsFunc(fields, query.IsHidden) {
		if text := w.constructed(named, pointer); text != "" {
			w.driver.Constructs = true
			return text
		} else if !w.ZeroIsValid(named) {
			refuse("it needs a %s that no calls were found to produce", named.Obj().Name())
		}
		w.driver.Zeroes = true
	}
	var parts []string
	for _, v := range fields {
		if !v.Exported() {
			continue
		}
		// The first variant keeps to the plain fields, which makes shorter inputs.
		write := func(t types.Type) string { return w.make(t, false) }
		if plain := w.depth == 1 && w.plan.Variant == 0 && !isPlainData(v.Type()); plain && query.IsNullable(v.Type()) {
			write = w.absent
		} else if plain && !slices.ContainsFunc(w.Layouts.Regions(v.Type()), (*ir.Region).Nullable) {
			continue
		}
		if text := w.nonZero(v.Type(), write(v.Type())); text != "" {
			parts = append(parts, v.Name()+": "+text)
		}
	}
	literal := w.typeText(t) + "{" + strings.Join(parts, ", ") + "}"
	if pointer {
		return "&" + literal
	}
	return literal
}
