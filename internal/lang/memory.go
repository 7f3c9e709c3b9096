package lang

import (
	"context"

	"cosym/internal/limit"
)

// maxLiveMemory leaves the collector room to keep the process within about 2 GiB.
const maxLiveMemory = 1 << 30

// WithMemoryLimit returns a context that ends, with a Declined as its cause, once the process holds too much.
func WithMemoryLimit(ctx context.Context) (context.Context, func()) {
	return limit.Memory(ctx, maxLiveMemory, Declined{"it needs more memory than the interpreter allows itself"})
}
