package minipy

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/ir"
	"cosym/internal/lang"
)

//go:embed cosym_minipy.py
var loader []byte

// WriteTests implements lang.Tester. The engine is this language's runtime, so the results are its own.
func (p *Program) WriteTests(ctx context.Context, request lang.TestRequest, emit func(lang.Tests)) {
	if request.Seeds || len(p.definitions) == 0 {
		return
	}
	tests := lang.Tests{Unit: p.stem, Dir: filepath.Dir(p.definitions[0].at.File)}
	tests.Err = p.writeTests(ctx, request, &tests)
	emit(tests)
}

var notInModuleName = regexp.MustCompile(`[^\pL\pN_]`)

func (p *Program) writeTests(ctx context.Context, request lang.TestRequest, tests *lang.Tests) error {
	load, err := loadingLine(cmp.Or(request.Out, tests.Dir), p.definitions[0].at.File)
	if err != nil {
		return err
	}
	stem := "test_" + notInModuleName.ReplaceAllString(p.stem, "_")
	tests.Files = []lang.TestFile{{Name: "cosym_minipy.py", Content: loader, Comment: "#"}}
	chosen := cover.Choose(ctx, p.coverUnit(), request.Options)
	var kept []cover.Case
	code := "import pytest\n\n" + load
	for i, d := range p.definitions {
		var rows []string
		for _, c := range chosen.Cases {
			if c.Subject == i && !hasHavoc(c.Input.String()) {
				result, err := p.resultOf(ctx, c.Input)
				if err != nil {
					return err
				} else if len(result) > lang.MaxResult { // nor would Python read a number of over 4,300 digits
					continue
				}
				kept = append(kept, c)
				args := strings.TrimSuffix(strings.TrimPrefix(c.Input.String(), d.name+"("), ")")
				rows = append(rows, "        ("+strings.TrimPrefix(args+", "+result, ", ")+"),\n")
			}
		}
		if rows == nil {
			tests.Problems = append(tests.Problems, lang.NoTest(d.name))
		} else {
			code += d.pytest(rows)
		}
		for _, bug := range request.Bugs[d.entry.Name] {
			if hasHavoc(bug.Call) {
				tests.Problems = append(tests.Problems, fmt.Sprintf("no test for the bug at %s: Python has no havoc", bug.Position.Short()))
				continue
			}
			name := fmt.Sprintf("bug_%s_%06x", d.name, ir.Hash([]byte(bug.Call))&0xffffff)
			content := fmt.Sprintf("%s\n\ndef test_%s():\n    # %s\n    program.%s\n", load, name, lang.Comment(bug.Message), bug.Call)
			tests.Files = append(tests.Files, lang.TestFile{Name: stem + "_" + name + ".py", Content: []byte(content), Bug: &bug})
		}
	}
	tests.Cases, tests.Coverage = len(kept), chosen.Measure(ctx, kept)
	tests.Files = append(tests.Files, lang.TestFile{Name: stem + "_cosym.py", Content: []byte(code), Comment: "#"})
	return nil
}

func hasHavoc(call string) bool { return strings.Contains(call, " with havoc ") }

// loadingLine is the start of a test in a directory. Go's quoting of valid text is Python's too.
func loadingLine(dir, source string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if source, err = filepath.Abs(source); err == nil {
		source, err = filepath.Rel(dir, source)
	}
	return "import cosym_minipy\n\nprogram = cosym_minipy.load(__file__, " + strconv.Quote(filepath.ToSlash(source)) + ")\n", err
}

func (p *Program) coverUnit() cover.Unit {
	unit := cover.Unit{Unit: lang.Interpreted{Compiler: p}, Provable: p.Functions(true), Stateless: true}
	for i, f := range unit.Provable {
		code := p.definitions[i].called
		unit.Code = append(unit.Code, code)
		unit.Subjects = append(unit.Subjects, cover.Subject{Function: f, Code: code, Scenarios: func() []cover.Scenario { return []cover.Scenario{{Prepare: f.Prepare}} }})
	}
	return unit
}

func (p *Program) resultOf(ctx context.Context, in check.Input) (string, error) {
	outcome, err := lang.Interpret(ctx, in.Func())
	if err != nil {
		return "", err
	}
	return spellResult(outcome.Returns[0]), nil
}

// pytest names the columns after the parameters, unless a name would hide another or is one that pytest keeps for itself.
func (d *definition) pytest(rows []string) string {
	var names []string
	for _, param := range d.params {
		name := param.name
		for slices.Contains([]string{"expected", "program", "request", "self"}, name) || slices.Contains(names, name) {
			name += "_"
		}
		names = append(names, name)
	}
	all := strings.Join(append(slices.Clone(names), "expected"), ", ")
	return fmt.Sprintf("\n\n@pytest.mark.parametrize(\n    %q,\n    [\n%s    ],\n)\ndef test_%s(%s):\n    assert program.%[3]s(%[5]s) == expected\n",
		all, strings.Join(rows, ""), d.name, all, strings.Join(names, ", "))
}
