package testfile

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/native"
	"cosym/internal/lang/golang/scenario"
)

// Table is a scenario with its rows.
type Table struct {
	// Function is the one under test, as in "Decode" or "Ring.Push".
	Function string
	*scenario.Scenario
	// Panics says that the call does in every row.
	Panics bool
	Rows   []*Row
}

// Row is the input of one case and, once it is recorded, its results.
type Row struct {
	// ID is the caller's.
	ID int
	// Unordered says that it iterates over a map.
	Unordered bool

	// decls and statements make what the values refer to.
	decls      string
	statements []string
	values     []string
	// wants has a literal for each check, and befores what an argument was before the call. A zero value is "".
	wants, befores []string
}

// invented matches the names that an input declares, and string literals so as to pass over them.
var invented = regexp.MustCompile(`"(\\.|[^"\\])*"|\b(v|calls|cosymStub)\d+\b`)

// Numbering gives the names that inputs declare numbers of their own.
type Numbering struct{ count int }

// NewRow takes apart a call of the scenario's function.
func (n *Numbering) NewRow(call native.Source) (*Row, error) {
	renamed := map[string]string{}
	rename := func(text string) string {
		return invented.ReplaceAllStringFunc(text, func(name string) string {
			if name[0] == '"' {
				return name
			} else if renamed[name] == "" {
				n.count++
				renamed[name] = fmt.Sprint(strings.Replace(strings.TrimRight(name, "0123456789"), "calls", "v", 1), n.count)
			}
			return renamed[name]
		})
	}
	row, source := &Row{decls: rename(call.Decls)}, "package p; func _() { "+rename(call.Body)+" }"
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	textOf := func(n ast.Node) string { return source[n.Pos()-1 : n.End()-1] }
	statements := file.Decls[0].(*ast.FuncDecl).Body.List
	for _, s := range statements[:len(statements)-1] {
		row.statements = append(row.statements, textOf(s))
	}
	for _, arg := range statements[len(statements)-1].(*ast.ExprStmt).X.(*ast.CallExpr).Args {
		row.values = append(row.values, textOf(arg))
	}
	return row, nil
}

// literal writes the statements that the rows need, and the table with the columns of some checks.
func (t *Table) literal(checks []int) string {
	var text strings.Builder
	for _, row := range t.Rows {
		for _, s := range row.statements {
			fmt.Fprintln(&text, s)
		}
	}
	text.WriteString("tests := []struct {\n")
	for _, c := range t.Columns {
		fmt.Fprintln(&text, c.Name, c.Type)
	}
	for _, i := range checks {
		fmt.Fprintln(&text, t.Checks[i].Want, t.Checks[i].TypeText)
	}
	text.WriteString("}{\n")
	for _, row := range t.Rows {
		var fields []string
		for i, c := range t.Columns {
			if value := row.values[i]; value != "nil" && value != c.Type+"(nil)" && (!slices.Contains([]string{"0", "false", `""`}, value) || !basic.MatchString(c.Type) || len(t.Columns) == 1) {
				fields = append(fields, c.Name+": "+value)
			}
		}
		for _, i := range checks {
			if want := row.wants[i]; want != "" && (want != `[]byte("")` || t.Checks[i].TypeText != "[]byte") {
				fields = append(fields, t.Checks[i].Want+": "+want)
			}
		}
		if line := strings.Join(fields, ", "); len(line) <= maxLine || len(fields) == 1 {
			fmt.Fprintf(&text, "{%s},\n", line)
		} else {
			fmt.Fprintf(&text, "{\n%s,\n},\n", strings.Join(fields, ",\n"))
		}
	}
	return text.String() + "}\n"
}

const maxLine = 120

// basic matches types that are surely no interface, in which 0 would not be the zero value.
var basic = regexp.MustCompile(`^(u?int\d*|byte|rune|float\d+|bool|string)$`)

func (t *Table) decls() (text string) {
	for _, row := range t.Rows {
		if row.decls != "" {
			text += "\n" + strings.ReplaceAll(row.decls, "\n", "\n\n") + "\n"
		}
	}
	return text
}
