package load

import (
	"go/ast"
	"os"
	"regexp"
	"slices"
	"strings"
)

// A setting of the build is one that the models and promises were not tested under.
type setting struct {
	// name is as the user wrote it, as in GOEXPERIMENT=jsonv2.
	name string
	// tree is the part of the standard library that it changes, or empty if that may be any.
	tree string
	// language says that it changes the meaning of the program's own code too.
	language bool
}

// Untested names a setting under which what cosym takes for granted of a package may be false, or is empty.
func (p *Program) Untested(path string) string {
	pkg := p.Lookup(path)
	for _, s := range p.settings {
		inTree := s.tree == "" || strings.HasPrefix(path+"/", s.tree+"/")
		if pkg != nil && (pkg.Standard && inTree || !pkg.Standard && s.language) {
			return s.name
		}
	}
	return ""
}

var (
	// experimentTrees has the experiments that change only one part of the library.
	experimentTrees = map[string]string{"jsonv2": "encoding/json", "boringcrypto": "crypto"}
	// unseenExperiments change only debugging information or the collector. Some distributions set them for all users.
	unseenExperiments = []string{"dwarf5", "nodwarf5", "greenteagc", "nogreenteagc"}

	fipsOnlySetting = regexp.MustCompile(`(?m)^\s*(godebug\s+|//go:debug\s+)?fips140=only\b`)
)

func untestedSettings(env goEnv, targets []*Package) (settings []setting) {
	for name := range strings.SplitSeq(env.GOEXPERIMENT, ",") {
		if name != "" && !slices.Contains(unseenExperiments, name) {
			settings = append(settings, setting{"GOEXPERIMENT=" + name, experimentTrees[name], name == "loopvar"})
		}
	}
	if env.GOFIPS140 != "" && env.GOFIPS140 != "off" {
		settings = append(settings, setting{name: "GOFIPS140=" + env.GOFIPS140, tree: "crypto"})
	}
	if asksForFIPSOnly(env, targets) {
		settings = append(settings, setting{name: "fips140=only", tree: "crypto"})
	}
	return settings
}

// asksForFIPSOnly looks in the environment, the go.mod and go.work files, and the directives of the targets.
func asksForFIPSOnly(env goEnv, targets []*Package) bool {
	inFile := func(path string) bool {
		text, _ := os.ReadFile(path)
		return fipsOnlySetting.Match(text)
	}
	inSource := func(file *ast.File) bool { return hasDirective(file, fipsOnlySetting) }
	return slices.Contains(strings.Split(env.GODEBUG, ","), "fips140=only") ||
		inFile(env.GOMOD) || env.GOWORK != "off" && inFile(env.GOWORK) ||
		slices.ContainsFunc(targets, func(pkg *Package) bool { return slices.ContainsFunc(pkg.Files, inSource) })
}
