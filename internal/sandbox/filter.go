//go:build linux && (amd64 || arm64)

package sandbox

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// A rule decides a system call whose arguments pass all the tests. One call may have several rules.
type rule struct {
	call   uint32
	tests  []test
	action uint32
}

// A test holds if one half of an argument, under a mask, has a value.
type test struct{ offset, mask, value uint32 }

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	callOffset = 0
	archOffset = 4
	argsOffset = 16
)

// bits tests the low half of an argument, which is all that the kernel reads of an int.
func bits(arg, mask, value uint32) test { return test{argsOffset + 8*arg, mask, value} }

func is(arg, value uint32) test { return bits(arg, ^uint32(0), value) }

// isWord tests all 64 bits.
func isWord(arg uint32, value uint64) []test {
	return []test{is(arg, uint32(value)), {argsOffset + 8*arg + 4, ^uint32(0), uint32(value >> 32)}}
}

func allow(call uint32, tests ...test) rule { return rule{call, tests, unix.SECCOMP_RET_ALLOW} }

// answer ends a call at once, with an error or, for zero, with success.
func answer(call uint32, errno syscall.Errno) rule {
	return rule{call: call, action: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}

// always has a rule for each call.
func always(calls ...uint32) (rules []rule) {
	for _, call := range calls {
		rules = append(rules, allow(call))
	}
	return rules
}

// oneOf allows a call if an argument has one of some values.
func oneOf(call, arg uint32, values ...uint32) (rules []rule) {
	for _, value := range values {
		rules = append(rules, allow(call, is(arg, value)))
	}
	return rules
}

// assemble makes a filter that refuses whatever no rule allows, the calls of other instruction sets included.
// It answers as if there were no such call, which makes a C library try an older one.
func assemble(rules []rule) []syscall.SockFilter {
	load := func(offset uint32) syscall.SockFilter {
		return syscall.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, instructions int) syscall.SockFilter {
		return syscall.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: uint8(instructions)}
	}
	refuse := syscall.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}

	filter := []syscall.SockFilter{
		load(archOffset), {Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: architecture, Jt: 1}, refuse,
	}
	const perTest = 3
	for _, r := range rules {
		filter = append(filter, load(callOffset), skipUnless(r.call, perTest*len(r.tests)+1))
		for i, t := range r.tests {
			mask := syscall.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: t.mask}
			filter = append(filter, load(t.offset), mask, skipUnless(t.value, perTest*(len(r.tests)-1-i)+1))
		}
		filter = append(filter, syscall.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: r.action})
	}
	return append(filter, refuse)
}
