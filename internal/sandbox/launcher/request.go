//go:build linux && (amd64 || arm64)

package launcher

import "syscall"

// Variable is set in the environment of a process that is to be a launcher.
const Variable = "COSYM_LAUNCHER"

// Confined is the whole reply of a launcher that has become the program.
const Confined = "+"

// Complaint is what any other reply says.
func Complaint(reply string) string {
	if reply[:1] == Confined {
		return reply[1:]
	}
	return reply
}

// Request is what a launcher reads from descriptor 3, on which it also replies.
type Request struct {
	// Landlock says that descriptor 4 is a ruleset to enforce.
	Landlock bool
	Filter   []syscall.SockFilter
	// AddressSpace, if not 0, limits that of the program.
	AddressSpace uint64
	// Key is the fourth argument of the exec. The kernel ignores it, but the filter need not.
	Key  uint64
	Args []string // the program's path first
	Env  []string
}

// Encode writes each number as eight bytes, and each list or text after its length.
func (r Request) Encode() []byte {
	var data []byte
	number := func(n uint64) {
		for i := range 8 {
			data = append(data, byte(n>>(8*i)))
		}
	}
	if r.Landlock {
		number(1)
	} else {
		number(0)
	}
	number(r.AddressSpace)
	number(r.Key)
	number(uint64(len(r.Filter)))
	for _, in := range r.Filter {
		number(uint64(in.Code) | uint64(in.Jt)<<16 | uint64(in.Jf)<<24 | uint64(in.K)<<32)
	}
	for _, list := range [][]string{r.Args, r.Env} {
		number(uint64(len(list)))
		for _, text := range list {
			number(uint64(len(text)))
			data = append(data, text...)
		}
	}
	return data
}

// decode panics if the data are cut short, and then nothing is run.
func decode(data []byte) (r Request) {
	number := func() (n uint64) {
		for i := range 8 {
			n |= uint64(data[i]) << (8 * i)
		}
		data = data[8:]
		return n
	}
	list := func() (texts []string) {
		for range number() {
			length := number()
			texts = append(texts, string(data[:length:len(data)]))
			data = data[length:]
		}
		return texts
	}
	r.Landlock = number() != 0
	r.AddressSpace = number()
	r.Key = number()
	for range number() {
		n := number()
		instruction := syscall.SockFilter{Code: uint16(n), Jt: uint8(n >> 16), Jf: uint8(n >> 24), K: uint32(n >> 32)}
		r.Filter = append(r.Filter, instruction)
	}
	r.Args = list()
	r.Env = list()
	return r
}
