package cache

import (
	disk "github.com/rogpeppe/go-internal/cache"
)

// Latest is a place for one value, which each Put replaces.
type Latest[T any] struct {
	store *Store
	id    disk.ActionID
}

// LatestOf finds the place that has a name.
func LatestOf[T any](s *Store, name string) Latest[T] {
	return Latest[T]{s, idOf[T](s, name)}
}

// Get returns the value, if there is one.
func (l Latest[T]) Get() (value T, found bool) { return read[T](l.store, l.id) }

// Put takes plain data, as for encoding/gob.
func (l Latest[T]) Put(value T) { write(l.store, l.id, value) }
