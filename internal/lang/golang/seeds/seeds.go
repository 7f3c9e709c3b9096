// Package seeds collects from a package the texts that a search for deep inputs starts from.
// Nothing here is run, and a file that cannot be read gives no seeds.
package seeds

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxWord, maxWords = 32, 1024
	maxText, maxFile  = 4096, 1 << 17
	// maxEach bounds the texts from each kind of source, and maxEntries the files that are looked at.
	maxEach, maxEntries = 96, 4096
)

// Seeds are whole inputs, and pieces of them.
type Seeds struct{ Texts, Words []string }

// Of takes words from a package's constants, and texts from its fuzz corpus, its regular expressions, its other test data and the literals of its tests.
func Of(dir string, files []*ast.File) (s Seeds) {
	var corpus, matching, data, lines, tests []string
	for _, file := range files {
		s.Words, matching = append(s.Words, literals(file)...), append(matching, matches(file)...)
	}
	matching = append(matching, documents(files)...)
	s.Words = append(s.Words, matching...)
	s.Words = sample(slices.DeleteFunc(s.Words, func(word string) bool { return len(word) > maxWord || strings.Count(word, " ") > 1 }), maxWords)

	entries := 0
	_ = fs.WalkDir(os.DirFS(dir), "testdata", func(path string, entry fs.DirEntry, err error) error {
		if entries++; err != nil || entries > maxEntries {
			return fs.SkipAll
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= maxFile {
			content, _ := os.ReadFile(filepath.Join(dir, path))
			if values, ok := strings.CutPrefix(strings.TrimPrefix(string(content), "\ufeff"), "go test fuzz v1"); ok {
				corpus = append(corpus, corpusValues(values)...)
			} else if data = append(data, string(content)); utf8.Valid(content) && len(lines) < maxEntries*8 {
				lines = slices.AppendSeq(lines, strings.SplitSeq(string(content), "\n"))
			}
		}
		return nil
	})
	names, _ := fs.Glob(os.DirFS(dir), "*_test.go")
	for _, name := range names {
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution); err == nil {
			tests = append(tests, literals(file)...)
		}
	}
	others := slices.Concat(sample(matching, maxEach/2), sample(data, maxEach/2), sample(tests, 2*maxEach), sample(lines, 2*maxEach), sample(s.Words, maxEach/4))
	s.Texts = append(sample(corpus, 4*maxEach), sample(others, len(others))...)
	return s
}

// corpusValues reads the lines of a file that go test -fuzz wrote, each a conversion of a literal.
func corpusValues(lines string) (texts []string) {
	for line := range strings.Lines(lines) {
		if value, err := parser.ParseExpr(line); err == nil {
			texts = append(texts, literals(value)...)
		}
	}
	return texts
}

// literals lists the strings, the characters and the lists of bytes, but for messages, imports and field tags.
func literals(root ast.Node) (texts []string) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec, *ast.Field:
			return false
		case *ast.CallExpr:
			name, ok := n.Fun.(*ast.SelectorExpr)
			return !ok || !slices.Contains([]string{"Error", "Errorf", "Fatal", "Fatalf", "Log", "Logf", "Printf", "Skip"}, name.Sel.Name)
		case *ast.CompositeLit:
			if text, ok := byteList(n); ok {
				texts = append(texts, text)
			}
		case *ast.BasicLit:
			if text, err := strconv.Unquote(n.Value); err == nil {
				texts = append(texts, text)
			}
		}
		return true
	})
	return texts
}

func byteList(list *ast.CompositeLit) (text string, ok bool) {
	var content []byte
	for _, element := range list.Elts {
		literal, ok := element.(*ast.BasicLit)
		if !ok {
			return "", false
		}
		if v, err := strconv.ParseUint(literal.Value, 0, 8); err == nil {
			content = append(content, byte(v))
		} else if char, _ := strconv.Unquote(literal.Value); literal.Kind == token.CHAR && len(char) == 1 {
			content = append(content, char[0])
		} else {
			return "", false
		}
	}
	return string(content), len(content) > 1
}

// sample gives at most count distinct texts, of all lengths, the shortest first.
func sample(texts []string, count int) (chosen []string) {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" || len(text) > maxText })
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if texts = slices.Compact(texts); len(texts) <= count {
		return texts
	}
	for i := range count {
		chosen = append(chosen, texts[i*len(texts)/count])
	}
	return chosen
}
