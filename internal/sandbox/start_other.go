//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"context"
	"os/exec"
)

// Supported says what this system can confine.
func Supported() Support { return None }

func (Command) startConfined(context.Context) (*exec.Cmd, error) { return nil, ErrUnavailable }
