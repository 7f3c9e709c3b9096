package testfile

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/native"
	"cosym/internal/lang/golang/scenario"
)

//go:embed record/record.go
var recorder string

// Suite is the tables of one package.
type Suite struct {
	Package *load.Package
	Names   *scenario.Names
	Tables  []*Table
	// Shares says that some row sets up a package variable, on which the results of another table may then depend.
	Shares bool
}

const (
	// sharedRounds is how often a row is run among all the others: twice in order, and once backwards.
	sharedRounds = 3
	// A map of two entries starts at the second one time in eight.
	unorderedRuns = 100
	noLiteral     = "\x04"
)

// Record runs the rows natively, and keeps those that always give the same results.
func (s *Suite) Record(ctx context.Context, options native.Options) error {
	program, err := s.recordingProgram()
	if err != nil || len(s.Tables) == 0 {
		return err
	}
	cases := []native.Case{{Inside: program}, {Inside: native.Source{Body: "zcosymbackwards()"}}}
	rounds := sharedRounds
	if s.Shares { // each table must also pass when it is the only one that runs
		rounds++
		for i := range s.Tables {
			cases = append(cases, native.Case{Inside: native.Source{Body: fmt.Sprintf("zcosymalone(%d)", i)}})
		}
	}
	for i := range cases {
		if !s.Names.Inside {
			cases[i].Outside = &cases[i].Inside
		}
	}
	outcomes, err := native.Run(ctx, options, s.Package, cases)
	if err != nil {
		return err
	}
	results, runs := map[[2]int]string{}, map[[2]int]int{}
	for _, outcome := range outcomes {
		if outcome.Problem != "" || outcome.Failed {
			return errors.New("the run that records the results " + outcome.Problem + outcome.Message)
		}
		for _, match := range recordedRow.FindAllStringSubmatch(outcome.Printed, -1) {
			table, _ := strconv.Atoi(match[1])
			row, _ := strconv.Atoi(match[2])
			if at := [2]int{table, row}; runs[at] == 0 || results[at] == match[3] {
				results[at], runs[at] = match[3], runs[at]+1
			}
		}
	}
	for i, t := range s.Tables {
		var kept []*Row
		for k, row := range t.Rows {
			if at := [2]int{i, k}; runs[at] == rounds*row.runs() && s.read(t, row, results[at]) {
				kept = append(kept, row)
			}
		}
		t.Rows = kept
	}
	s.Tables = slices.DeleteFunc(s.Tables, func(t *Table) bool { return len(t.Rows) == 0 })
	return nil
}

func (r *Row) runs() int {
	if r.Unordered {
		return unorderedRuns / sharedRounds
	}
	return 1
}

var (
	recordedRow  = regexp.MustCompile("(?m)^\x00cosym: row (\\d+) (\\d+) (.*)$")
	recordedName = regexp.MustCompile("\x01([^\x02]*)\\.([^\x02.]*)\x02")
)

// read takes the results of a row, and reports whether they make a test.
func (s *Suite) read(t *Table, row *Row, recorded string) bool {
	if t.Panics || recorded == "panic" {
		return t.Panics && recorded == "panic"
	}
	values := strings.Split(recordedName.ReplaceAllStringFunc(recorded, s.qualify), "\x03")
	row.befores = make([]string, len(t.Checks))
	for i, c := range t.Checks {
		if c.IfChanged {
			row.befores[i], values = values[0], values[1:]
		}
	}
	row.wants = values[:len(t.Checks)]
	// A text with the name of a helper's type would be another in the test, whose package is not this program's.
	return !slices.ContainsFunc(row.wants, func(want string) bool {
		return (len(want) > lang.MaxResult || strings.Contains(want, "main.cosym")) && !strings.Contains(want, noLiteral)
	})
}

func (s *Suite) qualify(recorded string) string {
	match := recordedName.FindStringSubmatch(recorded)
	path, name := match[1], match[2]
	switch from := s.Names.OfPath(path); {
	case !token.IsIdentifier(name) || strings.Contains(path, "[") || s.Names.MayBeLocal(path, name):
	case path == "main" || s.Names.Inside && path == s.Package.Path:
		return name
	case from != "" && token.IsExported(name) && s.Names.CanImport(path):
		return from + "." + name
	}
	return noLiteral
}

// recordingProgram has a function for each table, which runs one row. The first case runs them all twice, and the second backwards.
func (s *Suite) recordingProgram() (native.Source, error) {
	var code strings.Builder
	var calls []string
	for i, t := range s.Tables {
		fmt.Fprintf(&code, "%s\nfunc zcosymtable%d(i int) {\n%stt := tests[i]\n_ = tt\n", t.decls(), i, t.literal(nil))
		for _, statement := range t.Setup {
			if fmt.Fprintln(&code, statement.Text); statement.Error != "" {
				fmt.Fprintf(&code, "if %s != nil { panic(0) }\n", statement.Error)
			}
		}
		for _, c := range t.Checks {
			if c.IfChanged {
				fmt.Fprintf(&code, "zcosymnote(&%s)\n", c.Value)
			}
		}
		fmt.Fprintln(&code, t.Assignment(t.Checks))
		for _, c := range t.Checks {
			note := c.Guarded("{ zcosymvalue := " + c.Value + "; zcosymnote(&zcosymvalue) }")
			if fmt.Fprint(&code, note); c.Guard != "" {
				fmt.Fprint(&code, " else { zcosymnote(nil) }")
			}
			fmt.Fprintln(&code)
		}
		fmt.Fprintln(&code, "}")
		for k, row := range t.Rows {
			calls = append(calls, fmt.Sprintf("{%d, %d, %d, zcosymtable%[1]d},", i, k, row.runs()))
		}
	}
	fmt.Fprintf(&code, rowsFormat, strings.Join(calls, "\n"))
	decls, imports, err := s.Names.Complete(code.String())
	head, body, _ := strings.Cut(recorder, "\n)\n")
	// An import path can have only one name in a Source.
	names := map[string]string{}
	for _, match := range recorderImport.FindAllStringSubmatch(head, -1) {
		if known := imports[match[2]]; known != "" {
			body = strings.ReplaceAll(body, match[1]+".", known+".")
		} else {
			names[match[2]] = match[1]
		}
	}
	maps.Copy(names, imports)
	return native.Source{Imports: names, Decls: decls + body, Body: "for i := range zcosymrows { zcosymrow(i) }; for i := range zcosymrows { zcosymrow(i) }"}, err
}

var recorderImport = regexp.MustCompile(`(\w+) "(.*)"`)

const rowsFormat = `
var zcosymrows = []struct{ table, row, runs int; run func(int) }{
%s
}

func zcosymrow(i int) {
	for n := 0; n < zcosymrows[i].runs; n++ {
		zcosymrecord(zcosymrows[i].table, zcosymrows[i].row, zcosymrows[i].run)
	}
}

func zcosymalone(table int) {
	for i := range zcosymrows {
		if zcosymrows[i].table == table {
			zcosymrow(i)
		}
	}
}

func zcosymbackwards() {
	for i := len(zcosymrows) - 1; i >= 0; i-- {
		zcosymrow(i)
	}
}
`
