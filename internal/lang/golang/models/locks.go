package models

import "sync"

// A lock counts its holders in a word that callbacks are taken to leave as they found it.
// With one goroutine, whoever waits for a lock waits for ever.

// holders reads that word, and setHolders writes it. A writer counts as -1.
func holders[Lock any](*Lock) int32     { return 0 }
func setHolders[Lock any](*Lock, int32) {}

const writer = -1

func tryLock[Lock any](l *Lock) bool {
	free := holders(l) == 0
	if free {
		setHolders(l, writer)
	}
	return free
}

func lock[Lock any](l *Lock) {
	if holders(l) != 0 {
		block()
	}
	setHolders(l, writer)
}

func unlock[Lock any](l *Lock, complaint string) {
	if holders(l) != writer {
		fatal(complaint)
	}
	setHolders(l, 0)
}

//cosym:model (*sync.Mutex).Lock
func lockMutex(m *sync.Mutex) { lock(m) }

//cosym:model (*sync.Mutex).TryLock
func tryMutex(m *sync.Mutex) bool { return tryLock(m) }

//cosym:model (*sync.Mutex).Unlock
func unlockMutex(m *sync.Mutex) { unlock(m, "sync: unlock of unlocked mutex") }

//cosym:model (*sync.RWMutex).Lock
func lockToWrite(m *sync.RWMutex) { lock(m) }

//cosym:model (*sync.RWMutex).TryLock
func tryToWrite(m *sync.RWMutex) bool { return tryLock(m) }

//cosym:model (*sync.RWMutex).Unlock
func unlockAfterWriting(m *sync.RWMutex) { unlock(m, "sync: Unlock of unlocked RWMutex") }

//cosym:model (*sync.RWMutex).TryRLock
func tryToRead(m *sync.RWMutex) bool {
	readers := holders(m)
	assume(readers < 1<<30)
	if readers < 0 {
		return false
	}
	setHolders(m, readers+1)
	return true
}

//cosym:model (*sync.RWMutex).RLock
func lockToRead(m *sync.RWMutex) {
	if !tryToRead(m) {
		block()
	}
}

//cosym:model (*sync.RWMutex).RUnlock
func unlockAfterReading(m *sync.RWMutex) {
	readers := holders(m)
	if readers <= 0 {
		fatal("sync: RUnlock of unlocked RWMutex")
	}
	setHolders(m, readers-1)
}
