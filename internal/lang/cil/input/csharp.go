package input

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// printer writes expressions, and the statements and classes that they need first.
type printer struct {
	uses                map[*Value]int
	names               map[*Value]string
	statements, classes []string
}

// String is the call as C# statements.
func (c *Call) String() string {
	p := &printer{uses: c.Uses(), names: map[*Value]string{}}
	calls := p.sequel(c, p.call(c.Method, c.Args))
	return strings.Join(slices.Concat(p.statements, calls, p.classes), "; ")
}

func (p *printer) call(m *types.Method, args []*Value) string {
	target := m.Owner.String()
	if m.Signature.HasThis && !m.IsConstructor() {
		if target = strings.TrimPrefix(p.as(args[0], m.Params()[0]), "ref "); args[0].Type != m.Owner && !m.Owner.IsValue() {
			target = "((" + m.Owner.String() + ")" + target + ")"
		}
		args = args[1:]
	}
	return invocation(target, m, p.arguments(m, args))
}

// operators has the symbols of those that C# does not let a program call by name.
var operators = map[string]string{
	"op_Addition": "+", "op_Subtraction": "-", "op_Multiply": "*", "op_Division": "/", "op_Modulus": "%", "op_BitwiseAnd": "&",
	"op_BitwiseOr": "|", "op_ExclusiveOr": "^", "op_LeftShift": "<<", "op_RightShift": ">>", "op_Equality": "==", "op_Inequality": "!=",
	"op_LessThan": "<", "op_GreaterThan": ">", "op_LessThanOrEqual": "<=", "op_GreaterThanOrEqual": ">=",
	"op_UnaryNegation": "-", "op_UnaryPlus": "+", "op_LogicalNot": "!", "op_OnesComplement": "~",
}

func invocation(target string, m *types.Method, args []string) string {
	list, property := strings.Join(args, ", "), m.Name[min(4, len(m.Name)):]
	switch symbol := operators[m.Name]; {
	case m.IsInitialiser():
		return "System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(typeof(" + target + ").TypeHandle)"
	case m.IsConstructor():
		return "new " + target + "(" + list + ")"
	case strings.HasPrefix(m.Name, "get_") && len(args) == 0:
		return "_ = " + target + "." + property
	case strings.HasPrefix(m.Name, "set_") && len(args) == 1:
		return target + "." + property + " = " + list
	case m.Name == "get_Item":
		return "_ = " + target + "[" + list + "]"
	case m.Name == "set_Item" && len(args) > 1:
		return target + "[" + strings.Join(args[:len(args)-1], ", ") + "] = " + args[len(args)-1]
	case m.Name == "op_Explicit" || m.Name == "op_Implicit":
		return "_ = (" + m.Result().String() + ")(" + list + ")"
	case symbol != "" && len(args) == 1:
		return "_ = " + symbol + "(" + list + ")"
	case symbol != "":
		return "_ = " + strings.Join(args, " "+symbol+" ")
	case len(m.Args) > 0:
		return target + "." + m.Name + "<" + types.Join(m.Args) + ">(" + list + ")"
	}
	return target + "." + m.Name + "(" + list + ")"
}

// String is the value as C#.
func (v *Value) String() string {
	p := &printer{uses: (&Call{Args: []*Value{v}}).Uses(), names: map[*Value]string{}}
	last := p.expression(v)
	return strings.Join(append(p.statements, last), "; ")
}

func (p *printer) arguments(m *types.Method, args []*Value) (list []string) {
	params := m.Params()[len(m.Params())-len(args):]
	for i, arg := range args {
		text := p.as(arg, params[i])
		if rest, byRef := strings.CutPrefix(text, "ref "); byRef && m.IsOut(i) {
			text = "out " + rest
		} else if text == "null" && len(m.Def.Named(m.Name)) > 1 && m.Modelled() == m.MethodDef {
			text = "(" + params[i].String() + ")null"
		}
		list = append(list, text)
	}
	return list
}

func (p *printer) as(v *Value, t *types.Type) string {
	if v.Type.IsValue() && !t.IsValue() && p.uses[v] > 1 && p.names[v] == "" {
		return p.declare(v, t.String(), p.expression(v))
	}
	return p.expression(v)
}

func (p *printer) declare(v *Value, typ, start string) string {
	p.names[v] = fmt.Sprint("v", len(p.names)+1)
	p.statements = append(p.statements, typ+" "+p.names[v]+" = "+start)
	return p.names[v]
}

func (p *printer) expression(v *Value) string {
	t, shared := v.Type, p.uses[v] > 1 && !v.Type.IsValue()
	switch {
	case t.Kind == md.ByRef:
		if p.names[v] == "" {
			p.declare(v, t.Elem.String(), p.element(v, 0))
		}
		return "ref " + p.names[v]
	case p.names[v] != "":
		return p.names[v]
	case v.Default && (!t.IsValue() || t.IsNullable()):
		return "null"
	case v.Default && !t.IsScalar():
		return "default(" + t.String() + ")"
	case t.IsScalar():
		return literal(t, v.Bits)
	case t.Is("System.String") && shared:
		return p.declare(v, "var", text(v.Text))
	case t.Is("System.String"):
		return text(v.Text)
	case ElementType(t) != nil:
		return p.array(v, shared)
	}
	return p.object(v, shared)
}

func (p *printer) element(v *Value, index int) string {
	elem := ElementType(v.Type)
	if i := slices.IndexFunc(v.Elements, func(e Element) bool { return e.Index == index }); i >= 0 {
		return p.as(v.Elements[i].Value, elem)
	}
	return p.expression(&Value{Type: elem, Default: true})
}

const maxListed = 32

func (p *printer) array(v *Value, shared bool) string {
	elem := ElementType(v.Type)
	if len(v.Elements) > 0 && len(v.Extents) == 1 && v.length() <= maxListed && !shared {
		list := make([]string, v.length())
		for i := range list {
			list[i] = p.element(v, i)
		}
		return "new " + elem.Vector().String() + " { " + strings.Join(list, ", ") + " }"
	}
	innermost, ranks := elem.Innermost()
	made := "new " + innermost.String() + subscript(v.Extents) + ranks
	if len(v.Elements) == 0 && !shared {
		return made
	}
	name := p.declare(v, "var", made)
	for _, e := range v.Elements {
		at := make([]int, len(v.Extents))
		for i, index := len(at)-1, e.Index; i >= 0; i-- {
			at[i], index = index%v.Extents[i], index/v.Extents[i]
		}
		value := p.as(e.Value, elem)
		p.statements = append(p.statements, name+subscript(at)+" = "+value)
	}
	return name
}

func subscript(numbers []int) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }

func (p *printer) object(v *Value, shared bool) string {
	t := v.Type
	made := "new " + t.String() + "()"
	initialisable := !shared && !slices.ContainsFunc(v.Steps, func(s Step) bool { return s.Method != nil && !layout.IsList(t) })
	switch {
	case v.Stub:
		made = p.stub(v)
	case t.IsNullable():
		return p.expression(v.Args[0])
	case t.Is("System.Decimal") && v.Constructor != nil && len(v.Args) == 5:
		return decimalLiteral(v)
	case v.Constructor != nil && !v.Constructor.IsConstructor():
		made, initialisable = "(("+t.String()+")"+strings.TrimPrefix(p.call(v.Constructor, v.Args), "_ = ")+")", false
	case v.Constructor != nil:
		made = p.call(v.Constructor, v.Args)
	case !t.IsValue() && !v.shown:
		made, initialisable = fmt.Sprintf("((%s)System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(typeof(%[1]s)))", t), false
	}
	if len(v.Steps) == 0 && !shared {
		return made
	} else if !initialisable {
		p.declare(v, t.String(), made)
	}
	var parts []string
	for _, s := range v.Steps {
		var part, statement string
		if s.Field != nil {
			part = layout.SourceName(s.Field) + " = " + p.as(s.Args[0], s.Field.Type())
			statement = p.names[v] + "." + part
		} else {
			list := p.arguments(s.Method, s.Args)
			part, statement = strings.Join(list, ", "), invocation(p.names[v], s.Method, list)
		}
		if parts = append(parts, part); !initialisable {
			p.statements = append(p.statements, statement)
		}
	}
	if !initialisable {
		return p.names[v]
	}
	return strings.TrimSuffix(made, "()") + " { " + strings.Join(parts, ", ") + " }"
}

func (p *printer) stub(v *Value) string {
	var members []string
	for i, a := range v.Overridden() {
		m, counter := a.Method, fmt.Sprint("calls", len(p.classes)+len(p.statements)+i)
		var params, results []string
		for k, t := range m.Params()[1:] {
			params = append(params, fmt.Sprint(t, " a", k))
		}
		for _, result := range a.Results {
			results = append(results, p.as(result, m.Result()))
		}
		body, counts := "default("+m.Result().String()+")", len(results) > 1
		if counts {
			body = fmt.Sprintf("System.Linq.Enumerable.ElementAtOrDefault(new %s { %s }, %s++)", m.Result().Vector(), strings.Join(results, ", "), counter)
		} else if len(results) == 1 {
			body = results[0]
		}
		if body = "{ return " + body + "; }"; m.Result().Kind == md.Void {
			body = "{ }"
		}
		if v.Type.IsDelegate() {
			if counts {
				p.statements = append(p.statements, "int "+counter+" = 0")
			}
			return fmt.Sprintf("new %s((%s) => %s)", v.Type, strings.Join(params, ", "), body)
		} else if counts {
			members = append(members, "int "+counter+";")
		}
		members = append(members, member(m, params, body))
	}
	name := fmt.Sprint("Stub", len(p.classes)+1)
	p.classes = append(p.classes, fmt.Sprintf("class %s : %s { %s }", name, v.Type, strings.Join(members, " ")))
	return "new " + name + "()"
}

func member(m *types.Method, params []string, body string) string {
	start := "public override " + m.Result().String() + " "
	if m.Owner.IsInterface() {
		start = m.Result().String() + " " + m.Owner.String() + "."
	}
	if property, ok := strings.CutPrefix(m.Name, "get_"); ok && len(params) == 0 {
		return start + property + " { get " + body + " }"
	}
	return start + m.Name + "(" + strings.Join(params, ", ") + ") " + body
}
