package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"reflect"

	disk "github.com/rogpeppe/go-internal/cache"

	"cosym/internal/heap"
	"cosym/internal/ir"
)

// Store is a cache, opened for one run. Goroutines and processes may share it.
type Store struct {
	disk  *disk.Cache
	tools string

	bodies  memo[*ir.Func, *body]
	objects memo[*heap.Object, digest]
}

// Open prepares a directory. Only the same executable with the same solver finds an entry again.
func Open(dir Dir, solverVersion string) (*Store, error) {
	build, err := hashExecutable()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir.entries(), 0o777); err != nil {
		return nil, err
	}
	files, err := disk.Open(dir.entries())
	if err != nil {
		return nil, err
	}
	return &Store{disk: files, tools: fmt.Sprintf("%x %s", build, solverVersion)}, nil
}

func hashExecutable() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

// Trim removes, at most once a day, the entries that no run has used for five days.
func (s *Store) Trim() { _ = s.disk.Trim() }

type entry[T any] struct {
	Steps   []step
	Order   digest // of the positions
	Payload T
}

// idOf is the place of the value of a type that some texts name.
func idOf[T any](s *Store, names ...string) disk.ActionID {
	var e encoder
	e.text(s.tools, reflect.TypeFor[T]().String())
	e.text(names...)
	return sha256.Sum256(e)
}

// id includes the root's body, so that namesakes in other programs do not evict each other.
func id[T any](v *View, root *ir.Func, settings string) disk.ActionID {
	return idOf[entry[T]](v.store, settings, string(v.store.body(root).digest))
}

// Put stores what was worked out from a trace. The settings are all else that it
// depends on. The payload must be plain data, as for encoding/gob.
func Put[T any](trace *Trace, settings string, payload T) {
	v := trace.view
	trace.saveParts()
	write(v.store, id[T](v, trace.funcs.list[0], settings), entry[T]{trace.steps, trace.order(), payload})
}

func write[T any](s *Store, id disk.ActionID, content T) {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(content); err != nil {
		panic(err) // the type is at fault
	}
	_, _, _ = s.disk.PutNoVerify(id, bytes.NewReader(data.Bytes()))
}

func read[T any](s *Store, id disk.ActionID) (content T, found bool) {
	data, _, err := s.disk.GetBytes(id)
	found = err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&content) == nil
	return content, found
}

// Get returns the payload stored for root, and its trace in today's program. On a miss the trace is nil.
func Get[T any](v *View, root *ir.Func, settings string) (payload T, trace *Trace) {
	defer forgive()
	stored, found := read[entry[T]](v.store, id[T](v, root, settings))
	if !found {
		return payload, nil
	}
	if replayed := v.replay(root, stored.Steps); replayed != nil && replayed.order() == stored.Order {
		return stored.Payload, replayed
	}
	return payload, nil
}

// forgive leaves it to the analysis to report a body that the front end cannot lower.
func forgive() { _ = recover() }
