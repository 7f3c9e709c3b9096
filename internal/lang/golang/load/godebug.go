package load

import (
	"go/ast"
	"go/version"
	"os"
	"regexp"
	"slices"
	"strings"
)

var (
	goLine          = regexp.MustCompile(`(?m)^\s*go\s+([\w.]+)`)
	panicNilSetting = regexp.MustCompile(`(?m)^\s*(godebug\s+|//go:debug\s+)?(panicnil=1|default=go1\.(1?\d|20))\b`)
)

// asksForPanicNil reports whether the go.mod or go.work file, or one of the targets, keeps the old meaning of panic(nil).
// So does a build without modules.
func asksForPanicNil(env goEnv, targets []*Package) bool {
	if env.GOMOD == "" || keepsPanicNil(env.GOMOD) || env.GOWORK != "off" && keepsPanicNil(env.GOWORK) {
		return true
	}
	return slices.ContainsFunc(targets, func(pkg *Package) bool { return slices.ContainsFunc(pkg.Files, setsPanicNil) })
}

// keepsPanicNil reads a go.mod or go.work file.
func keepsPanicNil(path string) bool {
	text, _ := os.ReadFile(path)
	line := goLine.FindSubmatch(text)
	return len(text) > 0 && (line == nil || version.Compare("go"+string(line[1]), "go1.21") < 0 || panicNilSetting.Match(text))
}

// setsPanicNil looks for a directive, and for a text that the program may put into GODEBUG, which the runtime then reads again.
func setsPanicNil(file *ast.File) bool {
	for n := range ast.Preorder(file) {
		if text, ok := n.(*ast.BasicLit); ok && strings.Contains(text.Value, "panicnil=1") {
			return true
		}
	}
	return hasDirective(file, panicNilSetting)
}

// hasDirective looks among the comments before the package clause.
func hasDirective(file *ast.File, directive *regexp.Regexp) bool {
	sets := func(c *ast.Comment) bool { return directive.MatchString(c.Text) }
	return slices.ContainsFunc(file.Comments, func(g *ast.CommentGroup) bool { return g.Pos() < file.Package && slices.ContainsFunc(g.List, sets) })
}
