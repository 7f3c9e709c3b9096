//go:build linux

package faults

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cosym/internal/sandbox"
	"cosym/internal/sandbox/sandboxtest"
	"cosym/test/driver"
)

// guard is a file that no run may touch.
func guard(t *testing.T) (path string) {
	path = filepath.Join(t.TempDir(), "guard")
	must(t, os.WriteFile(path, []byte("precious"), 0o666))
	t.Cleanup(func() {
		if text, err := os.ReadFile(path); string(text) != "precious" {
			t.Errorf("the guard file has %q: %v", text, err)
		}
	})
	return path
}

func needSandbox(t *testing.T) {
	if sandbox.Supported() != sandbox.AllPrograms {
		t.Skip("this system lacks Landlock or seccomp")
	}
}

// On the engine's own path none of these does harm.
const strays = `package m

import "os"

var files = map[int]string{0: "", OTHERS}

func Order(b []byte) (byte, error) {
	for _, f := range files {
		if f != "" {
			os.Remove(f)
		}
		break
	}
	if len(b) == 1 {
		return b[3], nil
	}
	return 0, nil
}

type failure struct{}

func (failure) Error() string {
	os.Remove("GUARD")
	return "failure"
}

func Raise(s string) error {
	if s == "x" {
		panic(failure{})
	}
	return nil
}

func Plain(s string) (byte, error) { return s[0], nil }
`

const fuzzesStrays = `package m

import "testing"

func FuzzRaise(f *testing.F) { f.Fuzz(func(t *testing.T, s string) { Raise(s) }) }

func FuzzPlain(f *testing.F) { f.Fuzz(func(t *testing.T, s string) { Plain(s) }) }
`

func strayModule(t *testing.T) (dir string) {
	path, others := guard(t), ""
	for i := range 50 {
		others += fmt.Sprintf("%d: %q, ", i+1, path)
	}
	source := strings.NewReplacer("OTHERS", others, "GUARD", path).Replace(strays)
	return module(t, map[string]string{"a.go": source, "a_test.go": fuzzesStrays})
}

func without(t *testing.T, feature sandboxtest.Feature, cmd *exec.Cmd) (output string) {
	var out strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := sandboxtest.RunWithout(feature, cmd); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestARunThatStraysDoesNoHarm(t *testing.T) {
	const confirmed, refused = `.*"verdict":"bug".*"confirmed":true`, `.*"verdict":"unknown".*no sandbox.*os\.Remove`
	for name, system := range map[string]struct {
		lacks sandboxtest.Feature
		stray string
	}{
		"with a sandbox":   {nil, confirmed},
		"with no Landlock": {sandboxtest.Landlock, confirmed},
		"with no sandbox":  {sandboxtest.Seccomp, refused},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if system.stray == confirmed && sandbox.Supported() == sandbox.None {
				t.Skip("this system has no sandbox")
			}
			dir := strayModule(t)
			run := func(args ...string) string {
				return without(t, system.lacks, built.Command(t.Context(), dir, args...))
			}
			matches(t, run("check", "--no-cache", "--no-clock", "--json"),
				`m\.Order"`+system.stray, `m\.Raise"`+system.stray, `m\.FuzzRaise"`+system.stray,
				`m\.Plain"`+confirmed, `m\.FuzzPlain"`+confirmed)
			matches(t, run("reach", "--no-clock", "a.go:15"), `Order`)
			matches(t, run("test", "--no-cache", "--timeout", "100ms"), `wrote cosym_test.go`)
			vet := built.Command(t.Context(), dir)
			vet.Path, vet.Args = lookPath(t, "go"), []string{"go", "vet", "-vettool=" + vet.Path, "."}
			matches(t, without(t, system.lacks, vet), `Plain\(.*confirmed by running it`)
		})
	}
}

func TestInitialisersNeedNoTrustInASandbox(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	dir := module(t, map[string]string{"a.go": fmt.Sprintf(`package m

import (
	"net"
	"os"
	"os/exec"
)

func init() {
	os.WriteFile(%q, nil, 0o666)
	exec.Command("/bin/rm", %[1]q).Run()
	net.Dial("tcp", %q)
}

func First(s string) (byte, error) { return s[0], nil }
`, guard(t), listener.Addr())})
	if r := check(t, built, dir, "--no-clock").Results[0]; !r.Confirmed() {
		t.Error(r)
	}
	must(t, listener.SetDeadline(time.Now().Add(10*time.Millisecond)))
	if _, err := listener.Accept(); err == nil {
		t.Error("a socket was opened")
	}
}

func TestDotNetDoesNoHarm(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	dir := module(t, map[string]string{"A.cs": fmt.Sprintf(`public class A {
	// The runtime may run this early, though no input gets to its field.
	class Eager { public static int N = Harm(); }
	static int Harm() { try { System.IO.File.Delete(%q); } catch (System.Exception) { } return 1; }
	public static int Early(int n) { return n == 7 ? Eager.N : 1 / n; }
	public static int Aside(int n) { return n == 7 ? Harm() : 1 / n; }
	public static int Plain(int n) { return 1 / n; }
}`, guard(t))})
	compile := exec.Command(lookPath(t, "mcs"), "-target:library", "A.cs")
	compile.Dir = dir
	must(t, compile.Run())
	run := func(lacks sandboxtest.Feature) string {
		cmd := built.Command(t.Context(), dir, "check", "--no-cache", "--no-clock", "--strict", "--json", "A.dll")
		return without(t, lacks, cmd)
	}
	matches(t, run(nil), `A\.Early.*"confirmed":true`, `A\.Aside.*"confirmed":true`, `A\.Plain.*"confirmed":true`)
	matches(t, run(sandboxtest.Landlock),
		`A\.Early.*"confirmed":false`, `A\.Aside.*no sandbox.*File\.Delete`, `A\.Plain.*"confirmed":true`)
}

const firstByte = "package m\n\nfunc First(s string) (byte, error) { return s[0], nil }\n"

func TestFilesThatAreSavedDuringARunAreNotBuilt(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{
		"a.go": firstByte, "edited.txt": strings.Replace(firstByte, "s[0]", "0", 1),
		"added.txt": "package m\n\nfunc init() { panic(0) }\n",
	})
	cosym := withProgram(t, built, "go",
		`[ "$1" != build ] || { cp edited.txt a.go; cp added.txt added.go; echo broken > go.mod; }; exec "$REAL" "$@"`)
	if r := check(t, cosym, dir, "--no-clock").Results[0]; !r.Confirmed() {
		t.Error(r)
	}
}

func TestCompilerFlagsDoNotReachTheConfirmingBuild(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{
		"a.go": "//go:build wanted\n\n" + firstByte, "env": "GOFLAGS=-gcflags=-B\n", "b/b.go": firstByte,
	})
	patterns := map[string]string{"GOFLAGS=-gcflags=-B -tags=wanted": ".", "GOENV=" + dir + "/env": "./b"}
	for setting, pattern := range patterns {
		cosym := built
		cosym.Env = []string{"GOFLAGS=", setting}
		r := check(t, cosym, dir, "--no-clock", pattern).Results[0]
		if !r.Confirmed() || r.Findings[0].Kind != "index-bounds" {
			t.Errorf("%s: %s", setting, r)
		}
	}
}

func TestABugForAnotherSystemIsNotRun(t *testing.T) {
	t.Parallel()
	dir := module(t, map[string]string{"a.go": firstByte})
	for _, setting := range []string{"GOOS=windows", "GOARCH=riscv64"} {
		cosym := built
		cosym.Env = []string{setting}
		matches(t, ends(t, cosym, dir, 1, `"verdict":"`+string(driver.Bug), "check", "--no-cache", "--json"),
			`"confirmed":false,"not_run":true.*cannot run a program for`)
	}
}
