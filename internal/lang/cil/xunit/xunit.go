// Package xunit writes calls, and what the runtime made of them, as xUnit tests.
package xunit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang"
	"cosym/internal/lang/cil/input"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/native"
)

// Case is a call and its outcome.
type Case struct {
	*input.Call
	native.Outcome
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// Name makes an identifier of a text.
func Name(text string) string {
	name := strings.Trim(notInName.ReplaceAllString(text, "_"), "_")
	if name == "" || '0' <= name[0] && name[0] <= '9' {
		return "_" + name
	}
	return name
}

// class is the members of one, as they are written.
type class struct {
	members []string
	taken   map[string]bool
	stubs   int
}

func (c *class) source(name string) []byte {
	body := "    " + strings.ReplaceAll(input.Verbatim(strings.Join(c.members, "\n\n")), "\n", "\n    ")
	return fmt.Appendf(nil, "using Xunit;\n\npublic class %s\n{\n%s\n}\n", name, strings.ReplaceAll(body, "\n    \n", "\n\n"))
}

func (c *class) method(attributes []string, stem, params string, statements []string) {
	name := stem
	for n := 2; c.taken[name]; n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	c.taken[name] = true
	c.members = append(c.members, fmt.Sprintf("%s\npublic void %s(%s)\n{\n    %s;\n}", strings.Join(attributes, "\n"), name, params, strings.Join(statements, ";\n    ")))
}

var stubName = regexp.MustCompile(`"(\\.|[^"\\])*"|\bStub\d+\b`)

// fact adds a test, and the classes that it needs under names of their own.
func (c *class) fact(stem string, statements, classes []string) {
	first := c.stubs
	for _, texts := range [][]string{statements, classes} {
		for i := range texts {
			texts[i] = stubName.ReplaceAllStringFunc(texts[i], func(found string) string {
				if number, err := strconv.Atoi(strings.TrimPrefix(found, "Stub")); err == nil {
					return fmt.Sprint("Stub", first+number)
				}
				return found
			})
		}
	}
	c.method([]string{"[Fact]"}, stem, "", statements)
	c.members, c.stubs = append(c.members, classes...), first+len(classes)
}

// File is a class with the tests of some methods, each under its name.
func File(name string, methods []string, cases [][]Case) []byte {
	c := &class{taken: map[string]bool{name: true}}
	for i, method := range methods {
		for _, rest := range c.theory(Name(method), cases[i]) {
			c.test(Name(method), rest)
		}
	}
	return c.source(name)
}

// theory makes one table of the cases whose arguments and result are constants, and returns the others.
func (c *class) theory(stem string, cases []Case) (rest []Case) {
	attributes := []string{"[Theory]"}
	var header, assertion string
	for _, k := range cases {
		params, constants, call, ok := k.Row()
		expected, sole := strings.CutPrefix(k.Facts, "result\t")
		if result := k.Call.Method.Result(); !ok || !sole || strings.Contains(expected, "\n") || !result.Is("System.String") && !result.IsScalar() || expected == notNull ||
			surrogate.MatchString(strings.Join(constants, "")+expected) {
			rest = append(rest, k)
			continue
		}
		attributes = append(attributes, "[InlineData("+strings.Join(append(constants, expected), ", ")+")]")
		header, assertion = strings.Join(append(params, k.Call.Method.Result().String()+" expected"), ", "), "Assert.Equal(expected, "+call+")"
	}
	if len(attributes) > 1 {
		c.method(attributes, stem, header, []string{assertion})
	}
	return rest
}

// surrogate matches what may be half of a pair, which an attribute cannot hold, since its strings are in UTF-8.
var surrogate = regexp.MustCompile(`(?i)\\ud[89a-f]`)

const notNull = "not null"

// fact is about the result if its argument is negative.
type fact struct {
	argument      int
	path, literal string
}

var factLine = regexp.MustCompile(`(?m)^(result|\d+)(.*)\t(.*)$`)

func (k Case) facts() (facts []fact, arguments []int) {
	for _, match := range factLine.FindAllStringSubmatch(k.Facts, -1) {
		argument, err := strconv.Atoi(match[1])
		if path := match[2]; err != nil {
			facts = append(facts, fact{-1, path, match[3]})
		} else if v := k.Args[argument]; !v.Stub && (v.Type.Kind != md.ByRef || strings.HasPrefix(path, "[0]")) {
			if v.Type.Kind == md.ByRef { // the harness passes an element of an array
				path = path[len("[0]"):]
			}
			facts, arguments = append(facts, fact{argument, path, match[3]}), append(arguments, argument)
		}
	}
	return facts, slices.Compact(arguments)
}

func (c *class) test(stem string, k Case) {
	facts, arguments := k.facts()
	t := k.Test(arguments)
	if input.Result(k.Call.Method).Kind != md.Void {
		t.Call = "var result = " + t.Call
	}
	if k.Exception != "" {
		c.fact(stem+"_Throws", append(t.Statements, throws(k.Exception, t.Call)), t.Classes)
		return
	}
	statements := append(t.Statements, t.Call)
	t.Names[-1] = "result"
	for _, f := range facts {
		switch value := t.Names[f.argument] + f.path; f.literal {
		case "null":
			statements = append(statements, "Assert.Null("+value+")")
		case notNull:
			statements = append(statements, "Assert.NotNull("+value+")")
		default:
			statements = append(statements, "Assert.Equal("+f.literal+", "+value+")")
		}
	}
	c.fact(stem, statements, t.Classes)
}

// throws names the type only if a test surely can.
func throws(exception, statement string) string {
	call := "(() => { " + statement + "; })"
	if strings.HasPrefix(exception, "System.") && strings.Count(exception, ".") == 1 {
		return "Assert.Throws<" + exception + ">" + call
	}
	return fmt.Sprintf("Assert.StartsWith(%q, Assert.ThrowsAny<System.Exception>%s.GetType().FullName)", exception, call)
}

var startOfClass = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|; class Stub\d+ : `)

// Regression is a class whose one test fails for as long as an input throws. The input is as it is shown.
func Regression(name, about, shown string) []byte {
	var parts []string
	from := 0
	for _, at := range startOfClass.FindAllStringIndex(shown, -1) {
		if shown[at[0]] == ';' {
			parts, from = append(parts, shown[from:at[0]]), at[0]+len("; ")
		}
	}
	parts = append(parts, shown[from:])
	c := &class{taken: map[string]bool{}}
	c.method([]string{"// " + lang.Comment(about), "[Fact]"}, "DoesNotThrow", "", parts[:1])
	c.members = append(c.members, parts[1:]...)
	return c.source(name)
}
