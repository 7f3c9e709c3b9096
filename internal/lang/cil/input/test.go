package input

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
)

// Test is a call taken apart, so that a test can look at its arguments afterwards.
type Test struct {
	Statements, Classes []string
	// Call is an expression.
	Call string
	// Names has the variable of each argument that was asked for.
	Names map[int]string
}

// Test puts some arguments in variables. A reference stands for the variable that it refers to.
func (c *Call) Test(kept []int) Test {
	p, names := &printer{uses: c.Uses(), names: map[*Value]string{}}, map[int]string{}
	for _, i := range kept {
		v := c.Args[i]
		if text := p.expression(v); p.names[v] == "" {
			p.declare(v, "var", text)
		}
		names[i] = p.names[v]
	}
	call := strings.TrimPrefix(p.call(c.Method, c.Args), "_ = ")
	return Test{p.statements, p.classes, call, names}
}

// Row gives the arguments as constants, and the call of a test whose parameters stand for them. It fails for a call that has others.
func (c *Call) Row() (params, constants []string, call string, ok bool) {
	m := c.Method
	if m.Signature.HasThis || len(c.Args) == 0 {
		return nil, nil, "", false
	}
	var names []string
	for i, v := range c.Args {
		t, text := m.Params()[i], v.String()
		if t != v.Type || !t.Is("System.String") && (!t.IsScalar() || t.Kind == md.I || t.Kind == md.U) || strings.HasPrefix(text, "new ") {
			return nil, nil, "", false
		}
		name := m.ParamNames()[i]
		if strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") != "" || name == "" || name == "expected" || slices.Contains(names, name) {
			name = fmt.Sprint("argument", i)
		} else if slices.Contains(keywords, name) {
			name = "@" + name
		}
		names, params, constants = append(names, name), append(params, t.String()+" "+name), append(constants, text)
	}
	return params, constants, strings.TrimPrefix(invocation(m.Owner.String(), m, names), "_ = "), true
}

// nameOrLiteral matches a word with what stands next to it, and literals so as to pass over them.
var nameOrLiteral = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|[@.]?[\pL\pN\pM_]+`)

// Verbatim puts an @ before each keyword that some C# has as the name of a member or of a namespace, which other languages allow.
func Verbatim(code string) string {
	for _, at := range slices.Backward(nameOrLiteral.FindAllStringIndex(code, -1)) {
		word, isMember := strings.CutPrefix(code[at[0]:at[1]], ".")
		rest := code[at[1]:]
		if slices.Contains(keywords, word) && (isMember || strings.HasPrefix(rest, " = ") || strings.HasPrefix(rest, ".") && !slices.Contains(haveMembers, word)) {
			code = code[:at[1]-len(word)] + "@" + word + rest
		}
	}
	return code
}

// haveMembers are the keywords that may stand before a dot.
var haveMembers = strings.Fields("base bool byte char decimal double float int long object sbyte short string this uint ulong ushort")

var keywords = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default delegate do double else
	enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object
	operator out override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this
	throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while`)
