package limit

import (
	"context"
	"runtime/metrics"
	"time"
)

// Memory returns a context that ends, with a cause, once the process holds more than some bytes that it cannot free.
func Memory(ctx context.Context, bytes uint64, cause error) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		held := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		metrics.Read(held)
		// Until the next collection the count includes what earlier work has left.
		first, tick := held[2].Value.Uint64(), time.NewTicker(20*time.Millisecond)
		defer tick.Stop()
		for ctx.Err() == nil {
			if metrics.Read(held); held[2].Value.Uint64() > first+1 && held[0].Value.Uint64()+held[1].Value.Uint64() > bytes {
				cancel(cause)
			}
			select {
			case <-tick.C:
			case <-ctx.Done():
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Footprint returns a context that ends once the runtime has more than some bytes from the system, garbage included.
func Footprint(ctx context.Context, bytes uint64) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		tick := time.NewTicker(10 * time.Millisecond)
		defer tick.Stop()
		for ctx.Err() == nil {
			metrics.Read(held)
			if held[0].Value.Uint64()-held[1].Value.Uint64() > bytes {
				cancel()
			}
			select {
			case <-tick.C:
			case <-ctx.Done():
			}
		}
	}()
	return ctx, cancel
}
