package metadata

import (
	"encoding/binary"
	"fmt"
)

// Error says why some part of an assembly cannot be used.
type Error struct{ Cause string }

func (e *Error) Error() string { return e.Cause }

// Fail unwinds to the nearest Catch.
func Fail(format string, args ...any) { panic(&Error{fmt.Sprintf(format, args...)}) }

// Catch, when deferred, turns a Fail into an error.
func Catch(err *error) {
	cause := recover()
	if failure, ok := cause.(*Error); ok {
		*err = failure
	} else if cause != nil {
		panic(cause)
	}
}

// Try does work that may Fail.
func Try(work func()) (err error) {
	defer Catch(&err)
	work()
	return nil
}

// reader takes little-endian numbers from the front of some bytes.
type reader struct {
	data []byte
	what string
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		Fail("%s is truncated", r.what)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func from(data []byte, offset uint32, what string) *reader {
	r := &reader{data, what}
	r.take(int(offset))
	return r
}

func (r *reader) u8() uint32  { return uint32(r.take(1)[0]) }
func (r *reader) u16() uint32 { return uint32(binary.LittleEndian.Uint16(r.take(2))) }
func (r *reader) u32() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }
func (r *reader) u64() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

// packed reads a compressed number (II.23.2), and says how many bits it had room for.
func (r *reader) packed() (value uint32, bits int) {
	switch first := r.u8(); {
	case first < 0x80:
		return first, 7
	case first < 0xc0:
		return first&0x3f<<8 | r.u8(), 14
	default:
		return first&0x1f<<24 | r.u8()<<16 | r.u8()<<8 | r.u8(), 29
	}
}

func (r *reader) unsigned() int {
	value, _ := r.packed()
	return int(value)
}

func (r *reader) signed() int {
	value, bits := r.packed()
	return int(value>>1) - int(value&1)<<(bits-1)
}

// count reads how many items follow, each of at least one byte.
func (r *reader) count() int {
	n := r.unsigned()
	if n > len(r.data) {
		Fail("%s is truncated", r.what)
	}
	return n
}
