package limit

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// Command is a child that ends, with all that it has started, when the context does, and on Linux when this process is killed.
// It gets no signal from the terminal, and cannot read from it.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second
	isolate(cmd)
	return cmd
}

// TempDir makes a directory that goes when remove is called or, where there is a shell, when this process ends in any other way.
func TempDir(pattern string) (dir string, remove func(), err error) {
	if dir, err = os.MkdirTemp("", pattern); err != nil {
		return "", nil, err
	}
	dismiss := watchOver(dir)
	return dir, func() {
		_ = os.RemoveAll(dir)
		dismiss()
	}, nil
}
