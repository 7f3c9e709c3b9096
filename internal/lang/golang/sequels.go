package golang

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/input"
)

// sequel is a call of a declaration, and the calls that follow.
type sequel struct {
	*handout.Sequel
	handout.Harness
	file    string
	covers  bool
	harness *ssa.Function // set once the file is compiled
}

func (d declaration) planSequels() (plans []*sequel) {
	d.program.lowered.Exclusively(func() {
		fn := d.callable()
		if fn == nil {
			return
		}
		for _, s := range d.program.lowered.Sequels(fn) {
			if harness, imports, err := input.Harness(input.World{Package: d.pkg.Types, Sequel: s}); err == nil {
				covers := s.Sole && (len(s.Calls()) == 1 || len(s.Calls()) == 2 && d.program.lowered.ReturnsStateless(fn))
				plans = append(plans, &sequel{Sequel: s, Harness: harness, file: d.file(imports, harness.Source), covers: covers})
			}
		}
	})
	return plans
}

func (d declaration) describeSequels() (text string) {
	for _, s := range d.planSequels() {
		text += fmt.Sprintln(s.file, s.Names, s.covers)
	}
	return text
}

func (d declaration) sequels(uses *exec.Uses) (sequels []check.Sequel) {
	aboutSequels.note(uses, d.fn.String())
	for _, s := range d.planSequels() {
		followed := d
		followed.sequel = s
		f := d.function()
		f.Prepare = func() (*check.Entry, error) { return followed.sequelEntry(uses) }
		f.Histories, f.Callers, f.Sequels = followed.histories, nil, nil
		sequels = append(sequels, check.Sequel{Function: f, Covers: s.covers, Counts: func(at ir.Position) bool {
			return slices.Contains(s.Lines, at.Line)
		}})
	}
	return sequels
}

// withSequel finds the sequel that has a file, and compiles it.
func (d declaration) withSequel(file string) (_ declaration, ok bool) {
	for _, s := range d.planSequels() {
		if d.sequel = s; s.file == file {
			return d, d.compileSequel() == nil
		}
	}
	return d, false
}

func (d declaration) compileSequel() (err error) {
	snippet, err := d.snippetOf(d.sequel.file, true)
	if err == nil {
		d.sequel.harness = snippet.SSA.Func(handout.HarnessName)
	}
	return err
}

func (d declaration) sequelEntry(uses *exec.Uses) (*check.Entry, error) {
	s := d.sequel
	aboutHarness.note(uses, s.file)
	if err := d.compileSequel(); err != nil {
		return nil, err
	}
	entry := &check.Entry{
		Func: d.program.lowered.Func(s.harness), Documents: documents(d.fn.Name(), d.syntax.Doc.Text()),
		Rejects: rejects(d.fn.Signature) || slices.ContainsFunc(s.Calls(), rejects), Internal: d.isInternal(),
		Write: func(w *check.Witness) (check.Input, error) { return d.write(s.harness, nil, w) },
	}
	d.program.lowered.Exclusively(func() {
		entry.Values = d.program.objectValues(s.harness)
		for i, p := range s.harness.Params {
			for _, word := range d.params(p, i == 0 && d.fn.Signature.Recv() != nil) {
				word.Name = s.Names[i] + word.Name[len(p.Name()):]
				entry.Params = append(entry.Params, word)
			}
		}
	})
	return entry, nil
}
