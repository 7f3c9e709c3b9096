// Package native finds the installed .NET runtime, and makes calls on it.
//
// No compiler is needed: a harness, compiled from Harness.cs and kept in the binary, makes
// each input by reflection. It runs in an empty folder, confined by package sandbox,
// with limits on its time and memory.
package native

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Variable names the dotnet or mono program to use, or is "none".
const Variable = "COSYM_DOTNET"

// Runtime is an installation of .NET or of Mono.
type Runtime struct {
	Program string
	// Library lists the folders of its class library.
	Library []string
	version string   // empty for Mono
	files   []string // the folders that it reads as it runs
}

// Find returns the runtime whose library holds the target, else dotnet, else mono, else nil.
func Find(target string) (*Runtime, error) {
	switch chosen := os.Getenv(Variable); chosen {
	case "none":
		return nil, nil
	case "":
	default:
		if r := inspect(chosen); r != nil {
			return r, nil
		}
		return nil, fmt.Errorf("%s=%s: that is no dotnet or mono program with a class library beside it", Variable, chosen)
	}
	programs := []string{"dotnet", "mono"}
	if root := os.Getenv("DOTNET_ROOT"); root != "" {
		programs = slices.Insert(programs, 0, filepath.Join(root, "dotnet"))
	}
	var first *Runtime
	for _, program := range programs {
		if r := inspect(program); r != nil && slices.Contains(r.Library, filepath.Dir(target)) {
			return r, nil
		} else if first == nil {
			first = r
		}
	}
	return first, nil
}

func inspect(name string) *Runtime {
	program, err := exec.LookPath(name)
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return nil
	}
	r, home := &Runtime{Program: program}, filepath.Dir(program)
	if library := filepath.Join(filepath.Dir(home), "lib", "mono", "4.5"); strings.HasPrefix(filepath.Base(program), "mono") {
		if _, err := os.Stat(filepath.Join(library, "mscorlib.dll")); err != nil {
			return nil
		}
		r.Library = []string{library, filepath.Join(library, "Facades")}
		prefix := filepath.Dir(home)
		r.files = []string{filepath.Join(prefix, "lib"), filepath.Join(prefix, "etc", "mono"), "/etc/mono"}
		return r
	}
	shared := filepath.Join(home, "shared", "Microsoft.NETCore.App")
	versions, _ := os.ReadDir(shared)
	for _, entry := range versions {
		if semver.Compare("v"+entry.Name(), "v"+r.version) > 0 {
			r.version, r.Library = entry.Name(), []string{filepath.Join(shared, entry.Name())}
		}
	}
	if r.version == "" {
		return nil
	}
	r.files = []string{shared, filepath.Join(home, "host")}
	if above := filepath.Dir(home); filepath.Base(above) == "lib" { // a package manager has put its C libraries there
		r.files = append(r.files, above)
	}
	return r
}

// Identity changes when the runtime does.
func (r *Runtime) Identity() string {
	if r == nil {
		return "none"
	}
	identity := r.Library[0]
	for _, core := range []string{"mscorlib.dll", "System.Private.CoreLib.dll"} {
		if info, err := os.Stat(filepath.Join(r.Library[0], core)); err == nil {
			identity += fmt.Sprint(" ", info.Size(), " ", info.ModTime().Unix())
		}
	}
	return identity
}
