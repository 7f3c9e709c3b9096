package project

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `{"version": 1, "later": true, "findings": [
{"kind": "panic", "from": {"package": "m", "function": "Größe", "code": "f()"}, "at": {"package": "m", "function": "f", "code": "panic(1)"}}]}
`

func TestBaselineAsEditorsSaveIt(t *testing.T) {
	want, err := parseBaseline("b", []byte(sample))
	if err != nil || len(want.Findings) != 1 {
		t.Fatal(want, err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{"\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), wide} {
		if got, err := parseBaseline("b", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadBaselines(t *testing.T) {
	for text, want := range map[string]string{
		"{\n<<<<<<< HEAD":                   "b:2: not a baseline",
		`{"version": 2, "findings": {}}`:    "needs a newer cosym",
		`{"version": 1, "findings": "all"}`: "b:1: not a baseline: findings",
		`{"version": 1, "findings": [{}]}`:  "finding 1 lacks",
		`{}`:                                `lacks "version"`,
	} {
		if _, err := parseBaseline("b", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add([]byte(sample))
	path := filepath.Join(f.TempDir(), "b")
	f.Fuzz(func(t *testing.T, data []byte) {
		if b, err := parseBaseline("b", data); err == nil {
			if err := b.Write(path); err != nil {
				t.Fatal(err)
			} else if again, err := ReadBaseline(path); err != nil || len(b.Findings) == 1 && again.Findings[0] != b.Findings[0] {
				t.Fatal(again, err)
			}
		}
	})
}
