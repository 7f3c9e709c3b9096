package project

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cosym/internal/ir"
)

// baselineVersion changes only with the meaning of a field. Every earlier version must stay readable.
const baselineVersion = 1

// Baseline is the bugs that a project has accepted. docs/projects.md describes its file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// Entry identifies a bug without a line number.
type Entry struct {
	Kind ir.Failure `json:"kind"`
	// From is in the entry point, and At is the last place in the project's own code.
	From Spot `json:"from"`
	At   Spot `json:"at"`
}

// Spot is a place in a function, told by the text of its line.
type Spot struct {
	Package  string `json:"package"`
	Function string `json:"function"`
	// Code has no white space, and no comment at its end.
	Code string `json:"code"`
	// Offset counts the bytes of Code before the place, and Repeat the earlier lines of the function with the same Code.
	Offset int `json:"offset"`
	Repeat int `json:"repeat,omitempty"`
}

func (s Spot) compare(o Spot) int {
	return cmp.Or(cmp.Compare(s.Package, o.Package), cmp.Compare(s.Function, o.Function), cmp.Compare(s.Code, o.Code), s.Repeat-o.Repeat, s.Offset-o.Offset)
}

// ReadBaseline reads a file of any version up to this release's.
func ReadBaseline(path string) (Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Baseline{}, err
	}
	return parseBaseline(path, data)
}

func parseBaseline(path string, data []byte) (b Baseline, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return b, fmt.Errorf("%s: %w", path, err)
	}
	err = json.Unmarshal(data, &b)
	at := func(offset int64) string {
		return fmt.Sprintf("%s:%d", path, 1+bytes.Count(data[:min(int(offset), len(data))], []byte("\n")))
	}
	if b.Version > baselineVersion {
		return b, fmt.Errorf("%s is a baseline of version %d, which needs a newer cosym", path, b.Version)
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return b, fmt.Errorf("%s: not a baseline, which is JSON: %w", at(syntax.Offset), err)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return b, fmt.Errorf("%s: not a baseline: %s cannot be a JSON %s", at(mismatch.Offset), cmp.Or(mismatch.Field, "it"), mismatch.Value)
	} else if err != nil || b.Version < 1 || b.Findings == nil {
		return b, fmt.Errorf(`%s: not a baseline: it lacks "version" or "findings"`, path)
	}
	for i, e := range b.Findings {
		if e.Kind == "" || e.From.Function == "" || e.At.Function == "" {
			return b, fmt.Errorf(`%s: finding %d lacks its "kind", or the "function" of "from" or "at"`, path, i+1)
		}
	}
	return b, nil
}

// Write gives the same bytes for the same findings, in whatever order.
func (b Baseline) Write(path string) error {
	entries := slices.SortedFunc(slices.Values(b.Findings), func(x, y Entry) int {
		return cmp.Or(x.From.compare(y.From), x.At.compare(y.At), cmp.Compare(x.Kind, y.Kind))
	})
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(Baseline{baselineVersion, append([]Entry{}, slices.Compact(entries)...)}); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}
