package load

import (
	"go/ast"
	"go/version"
	"os"
	"regexp"
	"slices"
)

var (
	goLine          = regexp.MustCompile(`(?m)^\s*go\s+([\w.]+)`)
	panicNilSetting = regexp.MustCompile(`(?m)^\s*(godebug\s+|//go:debug\s+)?(panicnil=1|default=go1\.(1?\d|20))\b`)
)

// asksForPanicNil reports whether a go.mod file, or a directive in one of the targets, keeps the old meaning of panic(nil).
func asksForPanicNil(goMod string, targets []*Package) bool {
	if text, _ := os.ReadFile(goMod); len(text) > 0 {
		if line := goLine.FindSubmatch(text); line == nil || version.Compare("go"+string(line[1]), "go1.21") < 0 || panicNilSetting.Match(text) {
			return true
		}
	}
	sets := func(c *ast.Comment) bool { return panicNilSetting.MatchString(c.Text) }
	for _, pkg := range targets {
		for _, file := range pkg.Files {
			if slices.ContainsFunc(file.Comments, func(g *ast.CommentGroup) bool { return g.Pos() < file.Package && slices.ContainsFunc(g.List, sets) }) {
				return true
			}
		}
	}
	return false
}
