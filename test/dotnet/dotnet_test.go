package dotnet

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cosym/test/driver"
)

var sdk = flag.String("sdk", "", "the folder of a .NET SDK, to be used in place of Mono")

// toolchain is a compiler with its options, and a runtime.
type toolchain struct {
	driver.Cosym
	compiler []string
	runtime  string
}

func toolchains(t *testing.T) map[string]toolchain {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	with := func(runtime string, compiler ...string) toolchain {
		cosym.Env = []string{"COSYM_DOTNET=" + runtime}
		return toolchain{cosym, compiler, runtime}
	}
	if *sdk == "" {
		return map[string]toolchain{"Mono": with("mono", "mcs")}
	}
	dotnet := filepath.Join(*sdk, "dotnet")
	compiler, _ := filepath.Glob(filepath.Join(*sdk, "sdk/*/Roslyn/bincore/csc.dll"))
	references, _ := filepath.Glob(filepath.Join(*sdk, "packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll"))
	if len(compiler) == 0 {
		t.Fatalf("%s has no C# compiler", *sdk)
	}
	csc := func(option string) toolchain {
		return with(dotnet, dotnet, compiler[0], option, "-noconfig", "-debug:portable", "-define:MODERN", "-r:"+strings.Join(references, ","))
	}
	t.Setenv("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
	t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
	return map[string]toolchain{"Debug": csc("-optimize-"), "Release": csc("-optimize+")}
}

func TestDotnet(t *testing.T) {
	for name, tools := range toolchains(t) {
		t.Run(name+"/verdicts", func(t *testing.T) { tools.verdicts(t, "testdata/Verdicts.cs") })
		t.Run(name+"/trust", func(t *testing.T) { tools.verdicts(t, "testdata/Trust.cs") })
		t.Run(name+"/library", func(t *testing.T) { tools.agrees(t, "testdata/Library.cs") })
		t.Run(name+"/random", tools.random)
		if *sdk != "" { // Mono's compiler writes no portable PDB
			t.Run(name+"/reach", tools.reach)
		}
	}
}

func (c toolchain) compile(t *testing.T, source, kind string) string {
	dir := t.TempDir()
	assembly := filepath.Join(dir, map[string]string{"library": "Cases.dll", "exe": "Cases.exe"}[kind])
	args := append(c.compiler[1:len(c.compiler):len(c.compiler)], "-nologo", "-unsafe", "-warn:0", "-target:"+kind, "-out:"+assembly, "-doc:"+filepath.Join(dir, "Cases.xml"), source)
	if out, err := exec.CommandContext(t.Context(), c.compiler[0], args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	config := `{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}`
	if err := os.WriteFile(filepath.Join(dir, "Cases.runtimeconfig.json"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	return assembly
}

// label is a comment with the verdicts that a method may have, on the line that declares it.
var label = regexp.MustCompile(`(\w+)(?:<[\w, ]+>)?\(.*// want (.*)`)

// onRuntime picks from a label such as "bug on Mono, else proved".
func onRuntime(label string) string {
	mono, other, differs := strings.Cut(label, " on Mono, else ")
	if differs && *sdk != "" {
		return other
	}
	return mono
}

func (c toolchain) verdicts(t *testing.T, source string) {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	report, err := c.Check(t.Context(), "", "--timeout", "2s", "--budget", "8m", "--no-clock", c.compile(t, source, "library"))
	if err != nil {
		t.Fatal(err)
	}
	wanted := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if match := label.FindStringSubmatch(line); match != nil && (*sdk != "" || !strings.Contains(match[2], "modern")) {
			wanted[match[1]] = onRuntime(match[2])
		}
	}
	for _, result := range report.Results {
		name, _, _ := strings.Cut(result.Function[strings.LastIndex(result.Function, ".")+1:], "<")
		if class, is := strings.CutSuffix(result.Function, "..cctor"); is {
			name = class
		}
		if want, labelled := wanted[name]; result.Defective() || labelled && !strings.Contains(want, string(result.Verdict)) || result.Verdict == driver.Bug && !result.Confirmed() {
			t.Errorf("want %s, got %s", want, result)
		}
		if _, assumed, lists := strings.Cut(wanted[name], "assuming "); lists && !strings.Contains(strings.Join(result.Assumes, "\n"), assumed) {
			t.Errorf("%s assumes %q, and not %q", name, result.Assumes, assumed)
		}
		delete(wanted, name)
	}
	for name := range wanted {
		t.Errorf("%s was not checked", name)
	}
}

// agrees compares what a program prints on the runtime and on the engine, and gives the runtime's lines.
func (c toolchain) agrees(t *testing.T, source string) []string {
	program := c.compile(t, source, "exe")
	output := func(cmd *exec.Cmd) []string {
		out, err := cmd.Output()
		if exit, failed := errors.AsType[*exec.ExitError](err); failed {
			t.Errorf("%s: %v\n%s", cmd, err, exit.Stderr)
		} else if err != nil || len(out) == 0 {
			t.Fatalf("%s printed nothing: %v", cmd, err)
		}
		return strings.Split(string(out), "\n")
	}
	native := exec.CommandContext(t.Context(), c.runtime, program)
	native.Env = append(native.Environ(), "DOTNET_JITMinOpts=1") // the optimiser of .NET 10 can lose a write that only a filter reads, as in method 5004024
	want, got := output(native), output(c.Command(t.Context(), "", "run", program))
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Errorf("line %d: the runtime prints %q, and cosym %q", i+1, want[i], got[i])
		}
	}
	if len(want) != len(got) {
		t.Errorf("the runtime prints %d lines, and cosym %d", len(want), len(got))
	}
	return want
}

func (c toolchain) reach(t *testing.T) {
	assembly := c.compile(t, "testdata/Lines.cs", "library")
	for line, want := range map[string]string{"14": "Lines.Classify(17)", "13": "unreachable", "9": "no statement"} {
		if out, _ := c.Command(t.Context(), "", "reach", "Lines.cs:"+line, assembly).CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("line %s: want %s, got %s", line, want, out)
		}
	}
}
