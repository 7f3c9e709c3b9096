package golang

import (
	"fmt"
	"path/filepath"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/scenario"
	"cosym/internal/lang/golang/testfile"
)

// writeRegressions gives each bug a file of its own, which stays when the bug is gone.
func (t *tester) writeRegressions(bugs map[string][]check.Finding, tests *lang.Tests) {
	written := map[ir.Position]bool{}
	for _, d := range t.declarations(false) {
		for _, bug := range bugs[d.fn.String()] {
			if written[bug.Position] {
				continue
			}
			file, err := t.regression(d, bug)
			if err != nil {
				tests.Problems = append(tests.Problems, fmt.Sprintf("no test for the bug at %s: %v", bug.Position.Short(), err))
				continue
			}
			written[bug.Position], tests.Files = true, append(tests.Files, file)
		}
	}
}

func (t *tester) regression(d declaration, bug check.Finding) (file lang.TestFile, err error) {
	if bug.Kind.IsBreach() {
		return file, fmt.Errorf("go test does not check contracts; the input is %s", bug.Call)
	} else if d.syntax.Recv == nil && d.fn.Name() == "main" {
		return file, fmt.Errorf("a test cannot run main; the input is %s", bug.Call)
	}
	// The name has nothing that moves when lines do, so that a later run knows the file.
	id := fmt.Sprintf("%06x", ir.Hash([]byte(bug.Call))&0xffffff)
	about := fmt.Sprintf("This input made %s fail in %s: %s", d.testName(), filepath.Base(bug.Position.File), bug.Message)
	name := strings.ReplaceAll(d.testName(), ".", "_")
	file = lang.TestFile{Name: "cosym_bug_" + strings.ToLower(name) + "_x" + id + "_test.go", Bug: &bug}
	// Only compiling the input tells whether it was written for an importer.
	for _, inside := range []bool{t.names.Inside, true} {
		names := scenario.NewNames(t.program.source, t.pkg, inside)
		split := strings.LastIndex(bug.Call, "\n") + 1
		var trial string
		if trial, err = names.File(bug.Call[:split] + "func _() { " + bug.Call[split:] + " }"); err == nil {
			_, err = t.snippetOfTests(inside, trial)
		}
		if err == nil {
			file.Content, err = testfile.Regression(names, "Bug_"+name+"_"+id, about, bug.Call)
			file.Content = append([]byte(testfile.Constraint(t.program.source, t.pkg, []string{t.program.lowered.PositionOf(d.syntax.Pos()).File})), file.Content...)
			break
		}
	}
	return file, err
}
