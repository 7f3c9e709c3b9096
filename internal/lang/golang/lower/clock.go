package lower

import (
	"context"
	"sync"
	"sync/atomic"
)

// StopWith ends the runs of initialisers when the context does, until release is called.
// Their packages' variables are then unknown, which is sound.
func (p *Program) StopWith(ctx context.Context) (release func()) {
	p.stop.Store(&ctx)
	return func() { p.stop.CompareAndSwap(&ctx, nil) }
}

func (p *Program) clock() context.Context {
	if ctx := p.stop.Load(); ctx != nil {
		return *ctx
	}
	return context.Background()
}

// lazyImage is an image that is made when it is first needed, and again if the clock has cut that short.
type lazyImage struct {
	mutex sync.Mutex
	made  atomic.Pointer[image]
}

func (l *lazyImage) get(p *Program, build func() image) *image {
	if made := l.made.Load(); made != nil {
		return made
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if made := l.made.Load(); made != nil {
		return made
	}
	clock := p.clock()
	if clock.Err() != nil {
		return &image{interrupted: true}
	}
	made := build()
	if clock.Err() != nil {
		return &image{interrupted: true}
	}
	l.made.Store(&made)
	return &made
}
