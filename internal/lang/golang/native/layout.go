package native

import (
	"go/version"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// fileTarget is the path of a package that was given as a list of files.
const fileTarget = "command-line-arguments"

func importable(pkg *load.Package) bool { return pkg.Name != "main" && pkg.Path != fileTarget }

func isInternal(pkg *load.Package) bool {
	return slices.Contains(strings.Split(pkg.Path, "/"), "internal")
}

// A layout is a program as the go command is to see it.
type layout struct {
	files map[string]string // contents by path; none of them is written there
	args  []string          // what to build
}

// header returns the start of a case's file.
func (b *batch) header() string {
	name := "main"
	if b.inside && importable(b.target) {
		name = b.target.Name
	}
	// A constraint can raise a file's language version to 1.21, but can also lower it.
	if v := b.target.GoVersion; v != "" && version.Compare(v, "go1.21") < 0 {
		return "//go:build go1.21\n\npackage " + name + "\n"
	}
	return "package " + name + "\n"
}

// arrange places the files of some cases, given by index, and a harness for them.
func (b *batch) arrange(cases map[int]string) (layout, error) {
	if !importable(b.target) {
		return b.arrangeWithin(cases)
	}
	// Below the target, the harness may import the internal packages that it may.
	home := filepath.Join(b.relocate(b.target.Dir), mainDir)
	inModule := b.target.ModuleDir != ""
	if b.copies[b.target.ModuleDir] == "" && (b.target.InModuleCache || b.target.Standard && !isInternal(b.target)) {
		home, inModule = filepath.Join(b.temp, mainDir), false
	}
	caseDir, from := home, ""
	if b.inside {
		caseDir, from = b.relocate(b.target.Dir), b.target.Path
	}

	l := layout{files: caseFiles(caseDir, cases)}
	l.files[filepath.Join(home, mainFile)] = harnessSource(slices.Sorted(maps.Keys(cases)), from, true)
	if inModule {
		l.args = []string{b.target.Path + "/" + mainDir}
	} else {
		l.args = slices.DeleteFunc(slices.Sorted(maps.Keys(l.files)), func(path string) bool { return filepath.Dir(path) != home })
	}
	return l, nil
}

// arrangeWithin turns a target that cannot be imported into the program itself.
func (b *batch) arrangeWithin(cases map[int]string) (layout, error) {
	dir := b.relocate(b.target.Dir)
	l := layout{files: caseFiles(dir, cases), args: []string{b.target.Path}}
	harness := filepath.Join(dir, mainFile)
	if b.target.Path == fileTarget {
		l.args = slices.Concat(b.target.GoFiles, slices.Sorted(maps.Keys(l.files)), []string{harness})
	}
	needsMain := true
	for _, path := range b.target.GoFiles {
		src, err := b.target.Source(path)
		if err != nil {
			return l, err
		}
		diverted, hasMain, err := divert(path, src)
		if err != nil {
			return l, err
		}
		if diverted != string(src) {
			l.files[b.relocate(path)] = diverted
		}
		needsMain = needsMain && !hasMain
	}
	l.files[harness] = harnessSource(slices.Sorted(maps.Keys(cases)), "", needsMain)
	return l, nil
}

func caseFiles(dir string, cases map[int]string) map[string]string {
	files := make(map[string]string)
	for i, source := range cases {
		files[filepath.Join(dir, caseFileName(i))] = source
	}
	return files
}
