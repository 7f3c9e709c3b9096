// Package history plans sequences of calls that a user could write: some that make
// objects, some that change them, and last the call of the function under test.
//
//	r := ring.New(a0); r.Push(a1); r.Pop()
//
// The arguments are left as parameters, for a search to solve. Only exported names are used.
package history

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// History is one sequence of calls.
type History struct {
	Calls  []*Call
	Params []Param
	// Subject is the object that the calls between the first and the last ones change.
	Subject *Variable
}

// Call is a call of a function or method, a use of a package variable, or a literal of a type.
type Call struct {
	Callee   types.Object
	TypeArgs []types.Type
	// Signature has a parameter for each of Args. For a literal, they are its fields.
	Signature *types.Signature
	Receiver  *Variable
	// OpenReceiver says that the receiver of a method is the first of Args.
	OpenReceiver bool
	Args         []Arg
	// Makes, if not nil, receives the result at the index Result.
	Makes  *Variable
	Result int
	// Times, if not nil, is how often it is made.
	Times *Arg
}

// Variable holds an object, a pointer to one, or an interface with either.
type Variable struct {
	Name string
	Type types.Type
	// Object is the type of the object.
	Object *types.Named
}

// Arg is a Variable, or else one of the history's Params.
type Arg struct {
	*Variable
	Param int
}

// Param is an argument that is left open.
type Param struct {
	*types.Var
	// Of is what takes it. It is nil for the last call, and then Index is that of the parameter, counting the receiver.
	Of    types.Object
	Index int
}

// Speller writes names as they are seen from some place.
type Speller interface {
	Type(types.Type) string
	Name(types.Object) string
	// IsZero reports whether a text is the zero value of a type.
	IsZero(t types.Type, text string) bool
}

// Generator is a Speller that writes the calls of generated functions itself. For any other, it gives "".
type Generator interface {
	Generated(callee types.Object, args []string) string
}

// Repeats reports whether some call is made in a loop.
func (h *History) Repeats() bool {
	return slices.ContainsFunc(h.Calls, func(c *Call) bool { return c.Times != nil })
}

// Statements writes the calls, given the text of each parameter. If guarded, they end where an object could not be made.
func (h *History) Statements(s Speller, params []string, guarded bool) (statements []string) {
	for _, c := range h.Calls {
		text := c.Expression(s, params)
		if c.Times != nil {
			text = fmt.Sprintf("for i := 0; i < %s; i++ { %s }", params[c.Times.Param], text)
		}
		if c.Makes == nil {
			statements = append(statements, text)
			continue
		}
		var names, refusals []string
		for i := range c.Signature.Results().Len() {
			name, t := "_", c.Signature.Results().At(i).Type()
			if _, isValue := t.Underlying().(*types.Struct); i == c.Result && !isValue {
				refusals = append(refusals, c.Makes.Name+" == nil")
			}
			switch last := i == c.Signature.Results().Len()-1; {
			case i == c.Result:
				name = c.Makes.Name
			case guarded && last && t.String() == "error":
				name = c.Makes.Name + "Error"
				refusals = append(refusals, name+" != nil")
			case guarded && last && t == types.Typ[types.Bool]:
				name = c.Makes.Name + "OK"
				refusals = append(refusals, "!"+name)
			}
			names = append(names, name)
		}
		if statements = append(statements, strings.Join(names, ", ")+" := "+text); guarded && refusals != nil {
			statements = append(statements, "if "+strings.Join(refusals, " || ")+" { return }")
		}
	}
	return statements
}

// Expression writes the call alone.
func (c *Call) Expression(s Speller, params []string) string {
	var args []string
	for i, arg := range c.Args {
		param := c.Signature.Params().At(i)
		if arg.Variable != nil {
			args = append(args, arg.as(s, param.Type()))
		} else if _, literal := c.Callee.(*types.TypeName); !literal {
			args = append(args, params[arg.Param])
		} else if !s.IsZero(param.Type(), params[arg.Param]) {
			args = append(args, param.Name()+": "+params[arg.Param])
		}
	}
	if last := len(args) - 1; c.Signature.Variadic() && len(args) == c.Signature.Params().Len() {
		if args[last] += "..."; args[last] == "nil..." {
			args = args[:last]
		}
	}
	if generator, ok := s.(Generator); ok {
		if text := generator.Generated(c.Callee, args); text != "" {
			return text
		}
	}
	list := strings.Join(args, ", ")
	switch c.Callee.(type) {
	case *types.Var:
		return s.Name(c.Callee)
	case *types.TypeName:
		return "&" + s.Type(c.Makes.Object) + "{" + list + "}"
	}
	if c.OpenReceiver {
		return args[0] + "." + c.Callee.Name() + "(" + strings.Join(args[1:], ", ") + ")"
	} else if c.Receiver != nil {
		return c.Receiver.having(s, c.Callee.Name(), c.Signature) + "." + c.Callee.Name() + "(" + list + ")"
	}
	name := s.Name(c.Callee)
	if c.TypeArgs != nil {
		var names []string
		for _, t := range c.TypeArgs {
			names = append(names, s.Type(t))
		}
		name += "[" + strings.Join(names, ", ") + "]"
	}
	return name + "(" + list + ")"
}

// as is an expression for the object, or for a pointer to it.
func (v *Variable) as(s Speller, t types.Type) string {
	_, pointer := t.(*types.Pointer)
	switch {
	case types.AssignableTo(v.Type, t):
		return v.Name
	case types.IsInterface(v.Type):
		return v.Name + ".(" + s.Type(t) + ")"
	case pointer:
		return "&" + v.Name
	}
	return "*" + v.Name
}

// having is an expression on which a method of the object can be called.
func (v *Variable) having(s Speller, method string, sig *types.Signature) string {
	if found, _, _ := types.LookupFieldOrMethod(v.Type, true, v.Object.Obj().Pkg(), method); found != nil {
		return v.Name
	}
	plain := types.NewSignatureType(nil, nil, nil, sig.Params(), sig.Results(), sig.Variadic())
	return v.Name + ".(interface{ " + method + strings.TrimPrefix(s.Type(plain), "func") + " })"
}
