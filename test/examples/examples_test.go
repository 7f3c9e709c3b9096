package examples

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cosym/test/driver"
)

const root = "../.."

var cosym driver.Cosym

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "cosym-examples-")
	if err == nil {
		if cosym, err = driver.Build(context.Background(), dir); err == nil {
			m.Run()
		}
	}
	if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func write(t *testing.T, dir, path, text string) {
	t.Helper()
	path = filepath.Join(dir, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func module(t *testing.T) string {
	dir := t.TempDir()
	write(t, dir, "go.mod", "module m\n\ngo 1.26\n")
	return dir
}

func wantBreach(t *testing.T, report driver.Report, function, kind string) {
	t.Helper()
	result, _ := report.Lookup(function)
	if result.Verdict != driver.Bug || !slices.ContainsFunc(result.Findings, func(f driver.Finding) bool { return f.Confirmed && f.Kind == kind }) {
		t.Errorf("want a confirmed %s failure, got %s", kind, result)
	}
}

func TestContractsAreProved(t *testing.T) {
	report, err := cosym.Check(t.Context(), filepath.Join(root, "examples"), "--timeout=20s", "./search", "./order", "./ring", "./runs")
	if err != nil || len(report.Results) != 12 {
		t.Fatalf("%d results: %v", len(report.Results), err)
	}
	for _, result := range report.Results {
		if result.Verdict != driver.Proved {
			t.Error(result)
		}
	}
}

// Each variant is also saved as an editor on Windows might.
func TestFaultyVariantsGiveInputs(t *testing.T) {
	variants := []struct{ example, function, right, wrong, kind string }{
		{"search", "%s.Index", "for lo < hi {", "for lo < hi-1 {", "postcondition"},
		{"search", "%s.Index", "hi = mid\n", "hi = max(mid-1, 0)\n", "invariant"},
		{"order", "%s.Sort", "j > 0 &&", "j > 1 &&", "invariant"},
		{"order", "%s.Sort", "a[j-1], a[j] = a[j], a[j-1]", "a[j] = a[j-1]", "invariant"},
		{"ring", "(*%s.Ring).Pop", "slot(r.Head, 1,", "slot(r.Head, 0,", "postcondition"},
		{"ring", "(*%s.Ring).Push", "r.Items[slot(r.Head, r.N,", "r.Items[slot(0, r.N,", "postcondition"},
		{"runs", "%s.RoundTrip", "data[end] == data[i] {", "data[end] <= data[i] {", "invariant"},
		{"runs", "%s.RoundTrip", "Encode(data), len(data))", "Encode(data), len(data)/2)", "precondition"},
	}
	dir := module(t)
	for i, v := range variants {
		source := read(t, fmt.Sprintf("examples/%s/%[1]s.go", v.example))
		if strings.Count(source, v.right) != 1 {
			t.Fatalf("%s does not have %q once", v.example, v.right)
		}
		write(t, dir, fmt.Sprintf("v%d/a.go", i), "\ufeff"+strings.ReplaceAll(strings.Replace(source, v.right, v.wrong, 1), "\n", "\r\n"))
	}
	report, err := cosym.Check(t.Context(), dir, "--timeout=20s", "--run", `v[01]\.Index|Sort$|v4.*Pop|v5.*Push|RoundTrip`, "./...")
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range variants {
		wantBreach(t, report, fmt.Sprintf(v.function, fmt.Sprint("m/v", i)), v.kind)
	}
}

// The go command refuses to overlay the files of such a dependency.
func TestContractInTheModuleCache(t *testing.T) {
	dir, proxy := t.TempDir(), t.TempDir()
	var archive bytes.Buffer
	files := zip.NewWriter(&archive)
	file, err := files.Create("example.com/dep@v1.0.0/dep.go")
	if err == nil {
		_, err = file.Write([]byte("package dep\n\n//cosym:requires n != 3\nfunc F(n int) {}\n"))
	}
	if err := errors.Join(err, files.Close()); err != nil {
		t.Fatal(err)
	}
	write(t, proxy, "example.com/dep/@v/v1.0.0.zip", archive.String())
	write(t, proxy, "example.com/dep/@v/v1.0.0.mod", "module example.com/dep\n")
	write(t, proxy, "example.com/dep/@v/v1.0.0.info", `{"Version":"v1.0.0"}`)
	write(t, dir, "go.mod", "module m\n\ngo 1.26\n\nrequire example.com/dep v1.0.0\n")
	write(t, dir, "a.go", "package m\n\nimport \"example.com/dep\"\n\nfunc G(n int) { dep.F(n + 1) }\n")
	for name, value := range map[string]string{
		"GOPROXY": "file:///" + strings.TrimPrefix(filepath.ToSlash(proxy), "/"), "GOSUMDB": "off", "GOFLAGS": "-modcacherw", "GOMODCACHE": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
	if _, err := driver.Go(t.Context(), dir, "mod", "tidy"); err != nil {
		t.Fatal(err)
	}
	report, err := cosym.Check(t.Context(), dir, ".")
	if err != nil {
		t.Fatal(err)
	}
	wantBreach(t, report, "m.G", "precondition")
}
