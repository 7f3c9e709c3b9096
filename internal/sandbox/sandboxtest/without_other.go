//go:build !linux

package sandboxtest

import "os/exec"

// A Feature is something that only Linux has.
type Feature []uint32

// The features.
var Landlock, Seccomp Feature

// RunWithout runs a command.
func RunWithout(_ Feature, cmd *exec.Cmd) error { return cmd.Run() }
