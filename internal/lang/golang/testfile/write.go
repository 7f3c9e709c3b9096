package testfile

import (
	"fmt"
	"go/format"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/scenario"
)

// File is the source of the recorded tests. Their names, and those of their helpers, start with a prefix such as "cosym".
func (s *Suite) File(prefix string) ([]byte, error) {
	var code strings.Builder
	taken := map[string]bool{}
	for _, t := range s.Tables {
		stem := "TestCosym" + strings.ReplaceAll(scenario.Title(t.Function), ".", "_")
		if t.Panics {
			stem += "_panics"
		}
		name := stem
		if taken[name] && t.Label != "" {
			stem += "_after" + t.Label
			name = stem
		}
		for n := 2; taken[name]; n++ {
			name = fmt.Sprint(stem, "_", n)
		}
		taken[name] = true
		fmt.Fprintf(&code, "func %s(t *%s.T) {\n%s}\n%s\n", name, s.Names.Standard("testing"), s.body(t), t.decls())
	}
	return finish(s.Names, code.String(), prefix)
}

var ownName = regexp.MustCompile(`"(\\.|[^"\\\n])*"|\bcosym\p{Lu}|\bTestCosym`)

func finish(names *scenario.Names, code, prefix string) ([]byte, error) {
	file, err := names.File(code)
	if err != nil {
		return nil, err
	}
	return format.Source([]byte(ownName.ReplaceAllStringFunc(file, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return strings.NewReplacer("cosym", prefix, "Cosym", "C"+prefix[1:]).Replace(found)
	})))
}

// columns lists the checks that get one.
func (s *Suite) columns(t *Table) (checks []int) {
	for i, c := range t.Checks {
		switch {
		case t.Panics:
		case slices.ContainsFunc(t.Rows, func(r *Row) bool {
			return strings.Contains(r.wants[i], noLiteral) || s.hasNaN(r.wants[i]) && !isNumber(c.Type)
		}):
		case c.IfChanged && !slices.ContainsFunc(t.Rows, func(r *Row) bool { return r.wants[i] != r.befores[i] }):
		case c.Fallback && slices.Contains(checks, i-1):
		default:
			checks = append(checks, i)
		}
	}
	return checks
}

var quoted = regexp.MustCompile(`"(\\.|[^"\\])*"`)

func (s *Suite) hasNaN(literal string) bool {
	return strings.Contains(quoted.ReplaceAllString(literal, ""), s.Names.Standard("math")+".NaN()")
}

func infoOf(t types.Type) types.BasicInfo {
	if t != nil {
		if basic, ok := t.Underlying().(*types.Basic); ok {
			return basic.Info()
		}
	}
	return 0
}

func isNumber(t types.Type) bool { return infoOf(t)&types.IsNumeric != 0 }

func (s *Suite) body(t *Table) string {
	columns := s.columns(t)
	var checks []scenario.Check
	for _, i := range columns {
		checks = append(checks, t.Checks[i])
	}
	var loop strings.Builder
	for _, statement := range t.Setup {
		if fmt.Fprintln(&loop, statement.Text); statement.Error != "" {
			fmt.Fprintf(&loop, "if %s != nil {\nt.Fatalf(\"#%%d: %%v\", i, %[1]s)\n}\n", statement.Error)
		}
	}
	if t.Panics {
		fmt.Fprintf(&loop, "if !cosymPanics(func() { %s }) {\nt.Errorf(\"#%%d: %s did not panic\", i)\n}\n", t.Assignment(nil), t.Function)
	} else {
		fmt.Fprintln(&loop, t.Assignment(checks))
	}
	for k, c := range checks {
		fmt.Fprintln(&loop, c.Guarded(s.comparison(t, c, columns[k])))
	}
	variables := "i, tt := "
	switch usesIndex, usesRow := strings.Contains(loop.String(), `"#%d: `), len(t.Columns)+len(checks) > 0; {
	case !usesRow:
		return strings.NewReplacer(`"#%d: `, `"`, ", i, ", ", ", ", i)", ")").Replace(loop.String())
	case !usesIndex:
		variables = "_, tt := "
	}
	return t.literal(columns) + "for " + variables + "range tests {\n" + loop.String() + "}\n"
}

func (s *Suite) comparison(t *Table, c scenario.Check, column int) string {
	start, got, want := "", c.Value, "tt."+c.Want
	if strings.HasSuffix(got, "== nil") {
		start, got = "isNil := "+got+"; ", "isNil"
	} else if strings.Contains(got, "(") {
		start, got = "got := "+got+"; ", "got"
	}
	differs, verb := got+" != "+want, "%v"
	switch info := infoOf(c.Type); {
	case slices.ContainsFunc(t.Rows, func(r *Row) bool { return s.hasNaN(r.wants[column]) }):
		differs = fmt.Sprintf("%s.Sprint(%s) != %[1]s.Sprint(%[3]s)", s.Names.Standard("fmt"), got, want)
	case info&types.IsString != 0:
		verb = "%q"
	case info != 0:
	case c.TypeText == "[]byte":
		differs, verb = fmt.Sprintf("!%s.Equal(%s, %s)", s.Names.Standard("bytes"), got, want), "%q"
	default:
		differs, verb = fmt.Sprintf("!%s.DeepEqual(%s, %s)", s.Names.Standard("reflect"), got, want), "%#v"
	}
	subject := t.Function + "()"
	if c.Subject != "" {
		subject = t.Function + ": " + c.Subject
	}
	return fmt.Sprintf("if %s%s {\nt.Errorf(%q, i, %s, %s)\n}", start, differs, "#%d: "+subject+" = "+verb+", want "+verb, got, want)
}
