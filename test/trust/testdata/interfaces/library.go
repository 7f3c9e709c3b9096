package interfaces

import (
	"container/heap"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"hash"
	"net/http"
	"reflect"
	"sync"
)

var errShort = errors.New("short")

func Port(order binary.ByteOrder, packet []byte) (uint16, error) { // want bug
	if order == nil || len(packet) < 3 {
		return 0, errShort
	}
	return order.Uint16(packet[2:]), nil
}

func CheckedPort(order binary.ByteOrder, packet []byte) (uint16, error) { // want proved
	if order == nil || len(packet) < 4 {
		return 0, errShort
	}
	return order.Uint16(packet[2:]), nil
}

func Unseal(a cipher.AEAD, message []byte) ([]byte, error) { // want bug
	if a == nil || len(message) < 8 {
		return nil, errShort
	}
	return a.Open(nil, message[:8], message[8:], nil)
}

func CheckedUnseal(a cipher.AEAD, message []byte) ([]byte, error) { // want proved
	if a == nil || len(message) < 12 || a.NonceSize() != 12 {
		return nil, errShort
	}
	return a.Open(nil, message[:12], message[12:], nil)
}

func FirstBlock(b cipher.Block, text []byte) error { // want bug
	if b == nil || len(text) == 0 {
		return errShort
	}
	b.Decrypt(text, text)
	return nil
}

func Mask(s cipher.Stream, text []byte) error { // want bug
	var out [8]byte
	if s != nil {
		s.XORKeyStream(out[:], text)
	}
	return nil
}

func Reply(w http.ResponseWriter, found bool) { // want bug
	var status int
	if found {
		status = http.StatusOK
	}
	if w != nil {
		w.WriteHeader(status)
	}
}

func CheckedReply(w http.ResponseWriter, found bool) { // want proved
	status := http.StatusNotFound
	if found {
		status = http.StatusOK
	}
	if w != nil {
		w.WriteHeader(status)
	}
}

func ReplyWith(w http.ResponseWriter, status int) { // want conditional
	if w != nil {
		w.WriteHeader(status)
	}
}

func Columns(t reflect.Type) (int, error) { // want bug
	if t == nil {
		return 0, errShort
	}
	return t.NumField(), nil
}

func CheckedColumns(t reflect.Type) (names int) { // want proved
	if t == nil || t.Kind() != reflect.Struct {
		return 0
	}
	for i := range t.NumField() {
		names += len(t.Field(i).Name)
	}
	return names
}

func Release(l sync.Locker) { // want bug
	if l != nil {
		l.Lock()
		l.Unlock()
		l.Unlock()
	}
}

func Pulse(l sync.Locker) { // want proved
	if l != nil {
		l.Lock()
		defer l.Unlock()
	}
}

func Digest(h hash.Hash, prefix []byte) []byte { // want proved
	if h == nil {
		return nil
	}
	return h.Sum(prefix)
}

func Least(h heap.Interface) any { // want !proved
	if h == nil {
		return nil
	}
	return heap.Pop(h)
}

var mu sync.Mutex

func enter() { mu.Lock() }

// This package links cgo where it can, so the runtime does not notice the deadlock.
func EnterTwice() { enter(); enter() } // want bug
