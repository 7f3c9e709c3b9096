package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// goEnv is what the loader needs from "go env".
type goEnv struct {
	GOMODCACHE, GOMOD, GOWORK string
	GOHOSTOS, GOHOSTARCH      string
	toolchain
}

// toolchain is what decides how the go command builds a program.
type toolchain struct {
	GOVERSION, GOOS, GOARCH, GOAMD64, GOARM64, GOEXPERIMENT, GOFLAGS string
	GOFIPS140, GODEBUG                                               string
	Cgo                                                              string `json:"CGO_ENABLED"`
}

// A listed package is what the loader needs from "go list".
type listed struct {
	ImportPath, Name, Dir string
	Standard, DepOnly     bool
	Module                *struct{ Path, Dir, GoVersion string }

	GoFiles, CgoFiles, CompiledGoFiles []string
	SFiles                             []string

	TestGoFiles, XTestGoFiles []string
	TestImports, XTestImports []string
	withTests                 bool // GoFiles and Imports have those of the tests
	forTests                  bool // it is listed for a program of tests

	Imports   []string
	ImportMap map[string]string // from the path in the source, where vendoring changes it
	Error     *struct{ Pos, Err string }
}

// listedFields leaves out the fields that are slow to compute, such as Stale and Export.
const listedFields = "ImportPath,Name,Dir,Standard,DepOnly,Module,GoFiles,CgoFiles,SFiles,Imports,ImportMap,Error," +
	"TestGoFiles,XTestGoFiles,TestImports,XTestImports"

func readEnv(ctx context.Context, dir string) (env goEnv, err error) {
	out, err := goCommand(ctx, dir, "env", "-json", "GOMODCACHE", "GOMOD", "GOWORK", "GOHOSTOS", "GOHOSTARCH",
		"GOVERSION", "GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFLAGS", "CGO_ENABLED",
		"GOFIPS140", "GODEBUG")
	if err != nil {
		return env, err
	}
	err = json.Unmarshal(out, &env)
	return env, err
}

// UseTags adds build tags to GOFLAGS, where they override any others, as those on a command line do.
func UseTags(ctx context.Context, tags string) error {
	env, err := readEnv(ctx, "")
	if err != nil {
		return err
	}
	list := strings.Join(strings.Fields(strings.ReplaceAll(tags, ",", " ")), ",")
	return os.Setenv("GOFLAGS", strings.TrimSpace(env.GOFLAGS+" -tags="+list))
}

// goList returns the matching packages and their dependencies, each after its imports.
func goList(ctx context.Context, dir string, patterns []string, runCgo bool) ([]*listed, error) {
	args := []string{"list", "-e", "-deps", "-buildvcs=false", "-pgo=off"}
	if runCgo {
		args = append(args, "-compiled", "-json=CompiledGoFiles,"+listedFields)
	} else {
		args = append(args, "-json="+listedFields)
	}
	out, err := goCommand(ctx, dir, append(append(args, "--"), patterns...)...)
	if err != nil {
		return nil, err
	}
	var all []*listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		meta := new(listed)
		if err := decoder.Decode(meta); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, meta)
	}
	return all, nil
}

// goCommand returns the command's output, or an error in the command's own words.
func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the go command is not on PATH; install Go from https://go.dev/dl")
	}
	return nil, errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
}
