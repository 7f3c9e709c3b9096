package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cosym/internal/check"
	"cosym/internal/lang"
)

// AffectedSince tells the functions whose verdicts may differ between the working tree and the last commit that it shares with a ref.
func AffectedSince(ctx context.Context, dir, ref string, programs []lang.Program, all bool) (func(check.Function) bool, error) {
	changes, err := changesSince(ctx, dir, ref)
	if err != nil {
		return nil, err
	}
	affected := map[string]bool{}
	for _, program := range programs {
		isAffected := func(f check.Function) bool {
			path := lang.RealPath(f.Position.File)
			return slices.ContainsFunc(changes, func(c lang.Change) bool { return c.Path == path })
		}
		if dependent, ok := program.(lang.Dependent); ok {
			isAffected = dependent.Affected(changes, all)
		}
		for _, f := range program.Functions(all) {
			affected[f.Name] = affected[f.Name] || isAffected(f)
		}
	}
	return func(f check.Function) bool { return affected[f.Name] }, nil
}

func changesSince(ctx context.Context, root, ref string) (changes []lang.Change, err error) {
	// git does nothing after an error.
	git := func(args ...string) (out string) {
		if err == nil {
			out, err = runGit(ctx, root, args...)
		}
		return strings.TrimSuffix(out, "\n")
	}
	root = lang.RealPath(git("rev-parse", "--show-toplevel"))
	base := git("merge-base", "--end-of-options", ref, "HEAD")
	names := git("diff", "--name-only", "--no-renames", "-z", base, "--") + git("ls-files", "--others", "--exclude-standard", "-z")
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		changes = append(changes, lang.Change{Path: filepath.Join(root, name), Old: sync.OnceValue(func() []byte {
			old, _ := runGit(ctx, root, "cat-file", "blob", base+":"+name) // if it fails, all of the file counts as new
			return []byte(old)
		})})
	}
	return changes, err
}

func runGit(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		// Only merge-base fails without a word.
		err = errors.New(cmp.Or(strings.TrimSpace(stderr.String()), "it shares no commit with HEAD; a shallow clone needs git fetch --unshallow"))
	}
	return string(out), err
}
