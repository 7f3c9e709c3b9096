package fatal

import "sync"

type Counter struct {
	mu    sync.RWMutex
	count int
}

func (t *Counter) Count() int { // want proved
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.count
}

func (t *Counter) withLock(do func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	do()
}

func (t *Counter) locked(do func()) { t.withLock(do) }

func (t *Counter) Double() { // want bug
	t.locked(func() { t.count += t.Count() })
}

func (t *Counter) Add() { // want proved
	t.withLock(func() { t.count++ })
}

func (t *Counter) Clear() { // want bug
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count = 0
	t.mu.Unlock()
}
