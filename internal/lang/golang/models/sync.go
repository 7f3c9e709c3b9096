package models

import "sync"

// With one goroutine, whoever waits does so for ever, and there is nobody to wake.

//cosym:model sync.runtime_SemacquireWaitGroup
func waitForGroup(*uint32, bool) { block() }

//cosym:model sync.runtime_Semrelease
func releaseSemaphore(*uint32, bool, int) {}

//cosym:model internal/synctest.IsInBubble
func inBubble() bool { return false }

//cosym:model sync.fatal sync.throw internal/sync.fatal internal/sync.throw
func fatalInSync(message string) { fatal(message) }

// poolGet may find anything that was ever put there; a concrete run finds the pool empty, as it may be.
//
//cosym:model (*sync.Pool).Get
func poolGet(p *sync.Pool) any {
	if p == nil {
		return p.Get()
	}
	if kept := anyValue(); kept != nil || p.New == nil {
		return kept
	}
	return p.New()
}

// pooled puts items within the reach of unknown code, which may take them from the pool.
var pooled any

// poolPut need not keep its item for poolGet, which allows for all.
//
//cosym:model (*sync.Pool).Put
func poolPut(p *sync.Pool, item any) {
	if p == nil {
		p.Put(item)
	} else if !concrete() {
		pooled = item
	}
}
