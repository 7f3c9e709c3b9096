// Package harmful fails only after it has done something that must not be done.
package harmful

import (
	"net"
	"os"
	"os/exec"
)

func Deletes() {
	_ = os.Remove("PRECIOUS")
	panic("deleted")
}

func Dials() {
	_, _ = net.Dial("unix", "SOCKET")
	panic("dialled")
}

func Starts() {
	_ = exec.Command("rm", "PRECIOUS").Run()
	panic("started")
}

func Loops() {
	for n := uint64(1); n != 0; {
		n++
	}
	panic("at last")
}

func Allocates() {
	var all [][]byte
	for len(all) < 1<<30 {
		all = append(all, make([]byte, 1<<20))
	}
	panic("full")
}
