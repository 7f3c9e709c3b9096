package native

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang/golang/load"
	"cosym/internal/limit"
)

// build returns the executable for each case that compiles, and gives the others
// their Problem. When all compile, it takes one go command.
func (b *batch) build(ctx context.Context) (map[int]string, error) {
	cases := make(map[int]string)
	for i, source := range b.sources {
		text, err := caseSource(b.header(), i, source)
		if err != nil {
			b.reject(i, err.Error())
			continue
		}
		cases[i] = text
	}
	programs := make(map[int]string)
	if err := b.copyModules(ctx); err != nil {
		b.rejectAll(cases, err)
		return nil, ctx.Err()
	}
	b.buildSome(ctx, cases, programs, false)
	return programs, ctx.Err()
}

// buildSome builds as many of the cases as it can. targetBuilds says that a
// program without cases is known to build.
func (b *batch) buildSome(ctx context.Context, cases, programs map[int]string, targetBuilds bool) {
	if len(cases) == 0 || ctx.Err() != nil {
		return
	}
	program, err := b.compile(ctx, cases)
	if err == nil {
		for i := range cases {
			programs[i] = program
		}
		return
	}
	if b.rejectNamed(cases, err.Error()) {
		b.buildSome(ctx, cases, programs, targetBuilds)
		return
	}
	if len(cases) > 1 && !targetBuilds {
		_, bare := b.compile(ctx, nil)
		targetBuilds = bare == nil
	}
	if len(cases) == 1 || !targetBuilds {
		b.rejectAll(cases, err)
		return
	}
	// The error names no case, as when it comes from the linker: bisect.
	half := make(map[int]string)
	for _, i := range slices.Sorted(maps.Keys(cases))[:len(cases)/2] {
		half[i] = cases[i]
		delete(cases, i)
	}
	b.buildSome(ctx, half, programs, true)
	b.buildSome(ctx, cases, programs, true)
}

var caseError = regexp.MustCompile(`(?m)^(?:\S.*)?(` + caseFile + `(\d+)\.go:\d+.*)$`)

// rejectNamed removes the cases in whose files the compiler found errors, and
// reports whether there were any.
func (b *batch) rejectNamed(cases map[int]string, output string) bool {
	before := len(cases)
	for _, match := range caseError.FindAllStringSubmatch(output, -1) {
		if i, err := strconv.Atoi(match[2]); err == nil && cases[i] != "" {
			b.reject(i, match[1])
			delete(cases, i)
		}
	}
	return len(cases) < before
}

func (b *batch) rejectAll(cases map[int]string, err error) {
	for i := range cases {
		b.outcomes[i] = brokenBuild(err)
	}
}

func brokenBuild(err error) Outcome {
	return Outcome{Problem: "did not compile: " + err.Error(), Fault: true}
}

func (b *batch) reject(i int, why string) {
	b.outcomes[i] = Outcome{Problem: "did not compile: " + why}
}

func (b *batch) compile(ctx context.Context, cases map[int]string) (program string, err error) {
	l, err := b.arrange(cases)
	if err != nil {
		return "", err
	}
	return b.link(ctx, l, []string{"build"}, b.target)
}

// link builds a program with a go command. It has the contracts of some packages, and of their imports, as code.
func (b *batch) link(ctx context.Context, l layout, command []string, roots ...*load.Package) (program string, err error) {
	err = whilePinned(roots, func(restored load.Overlay) (err error) {
		program, err = b.linkOver(ctx, restored, l, command, roots)
		return err
	})
	return program, err
}

func (b *batch) linkOver(
	ctx context.Context, restored load.Overlay, l layout, command []string, roots []*load.Package,
) (program string, err error) {
	files := maps.Clone(restored)
	for path, contents := range b.target.Overlay {
		files[b.relocate(path)] = contents
	}
	for _, pkg := range withContracts(roots...) {
		for path, contents := range pkg.Contracts.Sources {
			files[b.relocate(path)] = contents
		}
	}
	maps.Copy(l.files, b.overlay)
	for path, text := range l.files {
		files[path] = []byte(text)
	}
	dir, err := os.MkdirTemp(b.temp, "build")
	if err != nil {
		return "", err
	}
	overlay, err := writeOverlay(dir, files)
	if err != nil {
		return "", err
	}
	// Windows needs the suffix, and no other system minds it.
	program = filepath.Join(dir, "cases.exe")
	// With the default settings these flags change no package's entry in the build
	// cache. They undo default.pgo, and keep real paths and a fast build.
	args := append(command, "-overlay", overlay, "-o", program, "-ldflags=-s -w", "-buildvcs=false", "-trimpath=false", "-pgo=off")
	if len(b.Unoptimised) > 0 {
		args = append(args, "-gcflags=-N -l") // the harness, which may hold instances of generic functions
	}
	for _, path := range b.Unoptimised {
		args = append(args, "-gcflags="+path+"=-N -l")
	}
	_, err = b.goCommand(ctx, append(args, l.args...)...)
	return program, err
}

// writeOverlay stores the files below dir under their own base names, by which the
// compiler's errors go, and returns the path of the index.
func writeOverlay(dir string, files load.Overlay) (string, error) {
	overlay := struct{ Replace map[string]string }{make(map[string]string)}
	for path, contents := range files {
		if overlay.Replace[path] = ""; contents == nil {
			continue
		}
		own := filepath.Join(dir, strconv.Itoa(len(overlay.Replace)))
		overlay.Replace[path] = filepath.Join(own, filepath.Base(path))
		if err := errors.Join(os.Mkdir(own, 0o700), os.WriteFile(overlay.Replace[path], contents, 0o600)); err != nil {
			return "", err
		}
	}
	index, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, index, 0o600)
}

// goCommand returns the command's output, or an error in the command's own words.
func (b *batch) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := limit.Command(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = b.Dir, &stderr
	// Collecting less often saves an eighth of a small build; the user's own GOGC comes later, and wins.
	// A go command that is killed leaves its work directory behind.
	overrides := []string{"GOTMPDIR=" + b.temp, "GOFLAGS=" + b.target.Build.Flags, "GOCOMPILEDEBUG="}
	cmd.Env = slices.Concat([]string{"GOGC=400"}, cmd.Environ(), overrides)
	out, err := cmd.Output()
	if err != nil {
		return nil, errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return out, nil
}
