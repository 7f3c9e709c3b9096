package promises

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cosym/internal/lang/golang/models"
)

const network = "it would use the network"

// uncalled has the functions with a contract that are not tested, and why.
var uncalled = map[string]string{
	"net.Dial": network, "net.DialTimeout": network, "net.Listen": network, "net.ListenPacket": network,
	"net.LookupHost": network, "net.LookupIP": network, "net.LookupAddr": network, "net.Interfaces": network,
	"net.ResolveTCPAddr": network, "net.ResolveUDPAddr": network,
	"cosym/models.textOfRunes": "it stands for a conversion, which is no function; package models tests it",
}

// through has, for each function that other packages cannot name, one that leads straight to it.
var through = map[string]string{
	"unicode.isExcludingLatin":             "unicode.IsLetter",
	"bytes.growSlice":                      "(*bytes.Buffer).Grow",
	"internal/strconv.formatBase10":        "strconv.FormatInt",
	"internal/bytealg.LastIndexByteString": "strings.LastIndexByte",
	"internal/bytealg.LastIndexByte":       "bytes.LastIndexByte",
	"cosym/models.indexByte":               "strings.IndexByte",
	"cosym/models.indexByteOfBytes":        "bytes.IndexByte",
	"cosym/models.index":                   "strings.Index",
	"cosym/models.lastIndex":               "strings.LastIndex",
	"cosym/models.decodeRune":              "unicode/utf8.DecodeRuneInString",
	"cosym/models.decodeRuneOfBytes":       "unicode/utf8.DecodeRune",
	"cosym/models.deepEqual":               "reflect.DeepEqual",
	"cosym/models.compileValid":            "regexp.MustCompile",
	"cosym/models.errorIs":                 "errors.Is",
	"cosym/models.findError":               "errors.As",
}

// generic are the functions whose contracts the lowering writes itself.
var generic = []string{"slices.Sort[[]int]", "slices.SortFunc[[]int]", "slices.SortStableFunc[[]int]"}

// modest are the functions that a large number would keep busy, or make run out of memory.
var modest = []string{
	"strings.Repeat", "strconv.FormatFloat", "strconv.AppendFloat", "bytes.growSlice",
	"(*math/big.Rat).FloatString", "(*math/big.Int).Exp",
}

// endless has the functions that never return for some fixture, which is no failure.
var endless = map[string]string{
	"(*bufio.Reader).ReadBytes": "zeroReader", "(*bufio.Reader).ReadString": "zeroReader",
	"(*bufio.Writer).WriteString": "zeroWriter", "(*bufio.Writer).WriteRune": "zeroWriter",
}

// contracts gives the name of each function that has one, and whether it asks the outside world.
func contracts(t *testing.T) map[string]bool {
	names, _ := fs.Glob(models.Source, "*.go")
	all := map[string]bool{}
	for _, name := range generic {
		all[name] = false
	}
	for _, name := range names {
		source, _ := models.Source.ReadFile(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				line := strings.Replace(comment.Text, "//cosym:contract ", "//cosym:promise ", 1)
				for _, promise := range models.Promised(line) {
					all[promise.Name] = promise.Outside
				}
			}
		}
	}
	for name := range uncalled {
		if _, found := all[name]; !found {
			t.Errorf("%s is listed as not called, but has no contract", name)
		}
	}
	return all
}

var exported = regexp.MustCompile(`^(\(\*?)?([\w/]+)\.((?:\w+\)\.)?[A-Z]\w*(?:\[.*\])?)$`)

// alias names an import so that math/rand and crypto/rand differ.
func alias(path string) string { return "p_" + strings.ReplaceAll(path, "/", "_") }

// header starts a file, and imports those of some packages that its text uses.
func header(text string, paths []string) string {
	start := "package main\n"
	for _, path := range paths {
		if strings.Contains(text, alias(path)+".") {
			start += fmt.Sprintf("import %s %q\n", alias(path), path)
		}
	}
	return start
}

// subjectTable writes the prober's table of the real functions, which only the compiler can find by name.
func subjectTable(t *testing.T, all map[string]bool) (table string, paths []string) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		called := name
		if through[name] != "" {
			called = through[name]
		}
		parts := exported.FindStringSubmatch(called)
		if uncalled[name] != "" {
			t.Logf("not called: %s: %s", name, uncalled[name])
			continue
		} else if parts == nil {
			t.Errorf("%s cannot be named; add it to through, or to uncalled", name)
			continue
		}
		source, small := parts[1]+alias(parts[2])+"."+parts[3], all[name] || slices.Contains(modest, name)
		table += fmt.Sprintf("{%q, %q, p_reflect.ValueOf(%[2]s), %t, %t, %q},\n",
			name, source, all[name], small, endless[name])
		paths = append(paths, parts[2])
	}
	slices.Sort(paths)
	return "var subjects = []subject{\n" + table + "}\n", slices.Compact(paths)
}

var fixtureName = regexp.MustCompile(`(?m)^func ((?:some|zero)\w+)\(`)

func fixtureTable(sources string) (table string) {
	for _, match := range fixtureName.FindAllStringSubmatch(sources, -1) {
		table += fmt.Sprintf("{%q, %[1]s},\n", match[1])
	}
	return "var fixtures = []fixture{\n" + table + "}\n"
}
