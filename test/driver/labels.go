package driver

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Labels has the verdicts that the lines of a directory's files ask for with "// want VERDICT", by FILE:LINE.
// "!proved" stands for any other verdict than proved and conditional. An unknown function is "dependency" or "open", by its cause.
type Labels map[string]Verdict

// ReadLabels finds those below a directory.
func ReadLabels(dir string) (Labels, error) {
	all := Labels{}
	return all, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		for i, line := range strings.Split(string(text), "\n") {
			if _, want, labelled := strings.Cut(line, "// want "); labelled {
				all[fmt.Sprint(path, ":", i+1)] = Verdict(want)
			}
		}
		return err
	})
}

func lineOf(r Result) string { return r.Position[:strings.LastIndex(r.Position, ":")] }

// Of is the label of a result's function, or is empty.
func (all Labels) Of(r Result) Verdict { return all[lineOf(r)] }

// Unmet describes the results that are defective or are not as wanted, and the labels that have no result.
func (all Labels) Unmet(results []Result) (unmet []string) {
	met := map[string]bool{}
	for _, r := range results {
		line := lineOf(r)
		want, labelled := all[line]
		agrees := r.Verdict == want || want == "!proved" && r.Verdict != Proved && r.Verdict != Conditional
		if r.Verdict == Unknown && (want == "dependency" || want == "open") {
			agrees = (r.Cause == "dependency") == (want == "dependency")
		}
		if met[line] = true; labelled && !agrees || r.Defective() {
			unmet = append(unmet, fmt.Sprintf("%s: want %s, got %s", line, want, r))
		}
	}
	for line := range all {
		if !met[line] {
			unmet = append(unmet, line+": no verdict")
		}
	}
	return unmet
}
