package recheck

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"cosym/test/randprog"
)

// slot is a stretch of a file that can be written in several ways.
type slot struct {
	choices []string
	chosen  int
	affects []string // the functions that depend on it, by their bare names
	edits   int
}

// module is source that can be edited. A file is a list of slots, of which most have one choice.
type module struct {
	dir   string
	files map[string][]*slot
}

var (
	marked     = regexp.MustCompile(`\{\{([\w ]+):(.*?)\}\}`)
	comparison = regexp.MustCompile(` (==|!=) `)
)

func newModule(t *testing.T) *module {
	m := &module{dir: t.TempDir(), files: map[string][]*slot{}}
	generated, err := randprog.Generate(t.Context(), m.dir, *seed*1000, *programs)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range generated {
		m.add(p.File, p.Source, comparison, func([]string) *slot {
			return &slot{choices: []string{" == ", " != "}, affects: []string{bareName(p.Function)}}
		})
	}
	archive, err := txtar.ParseFile(filepath.Join("testdata", "editable.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		m.add(file.Name, string(file.Data), marked, func(match []string) *slot {
			return &slot{choices: strings.Split(match[2], "|"), affects: strings.Fields(match[1])}
		})
	}
	return m
}

func bareName(function string) string { return function[strings.LastIndex(function, ".")+1:] }

func (m *module) add(name, source string, pattern *regexp.Regexp, slotFor func(match []string) *slot) {
	matches := pattern.FindAllStringSubmatch(source, -1)
	for i, between := range pattern.Split(source, -1) {
		m.files[name] = append(m.files[name], &slot{choices: []string{between}})
		if i < len(matches) {
			s := slotFor(matches[i])
			s.chosen = max(slices.Index(s.choices, matches[i][0]), 0)
			m.files[name] = append(m.files[name], s)
		}
	}
}

// edit changes some slots and moves many lines, and returns the functions that the slots affect.
// No function gets two edits, so that a miss for one cannot hide a wrong hit for the other.
func (m *module) edit(random *rand.Rand) (affected []string) {
	var slots []*slot
	for _, name := range slices.Sorted(maps.Keys(m.files)) {
		slots = append(slots, m.files[name]...)
	}
	random.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
	slices.SortStableFunc(slots, func(a, b *slot) int { return a.edits - b.edits })
	for _, s := range slots {
		taken := slices.ContainsFunc(s.affects, func(name string) bool { return slices.Contains(affected, name) })
		switch {
		case taken || random.IntN(2) == 0:
		case len(s.choices) == 1:
			s.choices[0] = withBlankLine(s.choices[0], random)
		default:
			s.chosen = (s.chosen + 1 + random.IntN(len(s.choices)-1)) % len(s.choices)
			s.edits, affected = s.edits+1, append(affected, s.affects...)
		}
	}
	return affected
}

// lineOfCode does not match the end of a comment, which a blank line would part from its declaration.
var lineOfCode = regexp.MustCompile(`[{}]\n`)

func withBlankLine(text string, random *rand.Rand) string {
	ends := lineOfCode.FindAllStringIndex(text, -1)
	if len(ends) == 0 {
		return text
	}
	at := ends[random.IntN(len(ends))][1]
	return text[:at] + "\n" + text[at:]
}

func (m *module) write(t *testing.T) {
	for name, slots := range m.files {
		var text strings.Builder
		for _, s := range slots {
			text.WriteString(s.choices[s.chosen])
		}
		path := filepath.Join(m.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
