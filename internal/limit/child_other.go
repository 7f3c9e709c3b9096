//go:build !unix

package limit

import "os/exec"

func isolate(*exec.Cmd) {}

func watchOver(string) (dismiss func()) { return func() {} }
