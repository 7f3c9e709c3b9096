package library

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

type unlocker struct{ mu *sync.Mutex }

func (u unlocker) String() string { u.mu.Unlock(); return "" }

func FmtFatal() string { return fmt.Sprint(unlocker{new(sync.Mutex)}) }

func FmtFatalNested() string { return fmt.Sprint([]any{unlocker{new(sync.Mutex)}}) }

type once struct{}

func (once) String() string { panic("x") }

func FmtCaught() string { return fmt.Sprint(once{}) }

func Unlock() { defer func() { recover() }(); var m sync.Mutex; m.Unlock() }

func RUnlock() { var m sync.RWMutex; m.Lock(); m.RUnlock() }

func OnceFunc() {
	f := sync.OnceFunc(func() { panic(1) })
	func() { defer func() { recover() }(); f() }()
	f()
}

func AtomicValue() { var v atomic.Value; v.Store(1); v.Store("a") }

func AtomicPtr() { var p atomic.Pointer[int]; x := 0; p.Store(&x); *p.Load() = 1; must(x == 0) }

func BuilderCopy() { var a strings.Builder; a.WriteByte(1); b := a; b.WriteByte(2) }

func Split(s, sep string) string { return strings.Split(s, sep)[0] }

func BufferAlias() { b := []byte{1, 2}; w := bytes.NewBuffer(b[:0]); w.WriteByte(9); must(b[0] == 1) }
