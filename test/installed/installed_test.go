package installed

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cosym/test/driver"
)

var enabled = flag.Bool("installed", false, "install cosym from a fresh clone and from its Debian package")

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", strings.Join(command, " "), err)
	}
	return strings.TrimSpace(string(out))
}

// fromClone installs from a clone of the last commit, removes the clone, and has the binary check another module.
func fromClone(t *testing.T, install func(clone, prefix string) (binary string)) {
	if !*enabled {
		t.Skip("run make installed")
	}
	root, err := driver.Root(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	clone, module := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	run(t, root, nil, "git", "clone", "--quiet", root, clone)
	cosym, err := driver.Open(install(clone, t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(module, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	report, err := cosym.Check(t.Context(), module, "--no-clock", "./...")
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for _, r := range report.Results {
		verdicts = append(verdicts, r.Function+" "+string(r.Verdict))
	}
	if got, want := strings.Join(verdicts, ", "), "example.com/other.Value bug, example.com/other.Key proved"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGoInstall(t *testing.T) {
	fromClone(t, func(clone, prefix string) string {
		// With the flags of the package, the two share what they compile.
		run(t, clone, []string{"GOBIN=" + prefix, "CGO_ENABLED=0", "GOFLAGS=-trimpath"}, "go", "install", "./cmd/cosym")
		return filepath.Join(prefix, "cosym")
	})
}

func TestDebianPackage(t *testing.T) {
	if _, err := exec.LookPath("dpkg"); err != nil {
		t.Skip(err)
	}
	fromClone(t, func(clone, prefix string) string {
		run(t, clone, []string{"VERSION=1.2.3"}, "scripts/dist", "linux/"+runtime.GOARCH)
		deb := filepath.Join(clone, "dist", "cosym_1.2.3_"+runtime.GOARCH+".deb")
		if depends := run(t, clone, nil, "dpkg-deb", "--field", deb, "Depends"); depends != "z3" {
			t.Errorf("it depends on %q", depends)
		}
		// The new root has no packages, and uses the machine's Z3.
		run(t, clone, []string{"PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin"},
			"dpkg", "--root", prefix, "--log", filepath.Join(prefix, "log"), "--force-not-root", "--ignore-depends=z3", "--install", deb)
		return filepath.Join(prefix, "usr", "bin", "cosym")
	})
}
