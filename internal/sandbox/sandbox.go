package sandbox

import (
	"context"
	"errors"
	"io"
	"os/exec"

	"cosym/internal/limit"
)

// Support is what a system can confine.
type Support uint8

// The degrees of support.
const (
	None Support = iota
	StaticPrograms
	AllPrograms
)

// Command is a program to be confined. Its standard input and output are the null device.
type Command struct {
	Path string // absolute
	Args []string
	// Env is all of its environment.
	Env []string
	// Folder is where it may write. Dir, in which it starts, is at or below that.
	Folder, Dir string
	// Readable are further files and folders that it may read, where they exist.
	Readable []string
	// Introspects lets it read about its own process and the machine's processors and memory, as .NET must.
	Introspects bool
	Stderr      io.Writer
	// AddressSpace, if not 0, is the most bytes that it can map where it is confined.
	AddressSpace uint64
	// Harmless says that the caller has shown the program to be so. It then runs even where it cannot be confined.
	Harmless bool
}

// ErrUnavailable is the error for a program that is not known to be harmless, and that the system cannot confine.
var ErrUnavailable = errors.New("this system has no sandbox for it")

// Start starts the program as [limit.Command] would. The caller waits for it.
func (c Command) Start(ctx context.Context) (*exec.Cmd, error) {
	cmd, err := c.startConfined(ctx)
	if !errors.Is(err, ErrUnavailable) || !c.Harmless {
		return cmd, err
	}
	cmd = limit.Command(ctx, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append([]string{}, c.Env...) // nil would inherit
	cmd.Stderr = c.Stderr
	return cmd, cmd.Start()
}
