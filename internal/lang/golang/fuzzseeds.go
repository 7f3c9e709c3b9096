package golang

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"cosym/internal/check"
	"cosym/internal/cover"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/fuzztest"
)

// writeSeeds gives each fuzz target inputs that cover its package, and those of its bugs.
func (p *Program) writeSeeds(ctx context.Context, request lang.TestRequest, emit func(lang.Tests)) {
	for _, program := range p.tests {
		for _, d := range program.entryPoints(false) {
			target := &fuzzTarget{declaration: d}
			tests := d.newTests()
			tests.Unit = d.fn.String()
			tests.Err = target.writeSeeds(ctx, request, &tests)
			emit(tests)
		}
	}
}

func (t *fuzzTarget) writeSeeds(ctx context.Context, request lang.TestRequest, tests *lang.Tests) error {
	entry, err := t.entry()
	if err != nil {
		return err
	}
	tested := t.program.source.Lookup(t.testedPath())
	unit := t.program.newUnit(tested).codeToCover()
	unit.Unit, unit.Provable, unit.Stateless = t.unit, nil, true
	unit.Subjects = []cover.Subject{{Function: t.fuzzFunction(), Code: entry.Func, Scenarios: func() []cover.Scenario {
		return []cover.Scenario{{Prepare: func() (*check.Entry, error) { return entry, nil }}}
	}}}
	chosen := cover.Choose(ctx, unit, request.Options)
	var kept []cover.Case
	for _, c := range chosen.Cases {
		if file, err := seedFile(t.target, c.Input.(seed).Values); err == nil {
			tests.Files, kept = append(tests.Files, file), append(kept, c)
		}
	}
	tests.Cases, tests.Coverage = len(kept), chosen.Measure(ctx, kept)
	for _, bug := range request.Bugs[t.fn.String()] {
		_, values, _ := strings.Cut(bug.Call[:strings.LastIndex(bug.Call, ") //")], ".Add(")
		if file, err := seedFile(t.target, values); err != nil {
			tests.Problems = append(tests.Problems, fmt.Sprintf("no seed for the bug at %s: %v", bug.Position.Short(), err))
		} else {
			file.Bug = &bug
			tests.Files = append(tests.Files, file)
		}
	}
	return nil
}

// seedFile is named as the go command would.
func seedFile(target fuzztest.Target, values string) (lang.TestFile, error) {
	content, err := target.CorpusFile(values)
	return lang.TestFile{Name: path.Join("testdata/fuzz", target.Func.Name(), fmt.Sprintf("%x", sha256.Sum256(content))[:16]), Content: content}, err
}
