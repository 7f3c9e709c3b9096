package lang

import (
	"context"
	"runtime/metrics"
	"time"
)

// maxLiveMemory leaves the collector room to keep the process within about 2 GiB.
const maxLiveMemory = 1 << 30

// WithMemoryLimit returns a context that ends, with a Declined as its cause, once the process holds too much.
func WithMemoryLimit(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		held := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		for tick := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-tick {
			if metrics.Read(held); held[0].Value.Uint64()+held[1].Value.Uint64() > maxLiveMemory {
				cancel(Declined{"it needs more memory than the interpreter allows itself"})
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
