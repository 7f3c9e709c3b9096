package models

// channel serves concrete runs. With one goroutine, only its buffer can pass a value on.
type channel struct {
	queue    []variable
	capacity int
	closed   bool
}

func prepareChannel(c *channel, capacity, elementSize int) {
	const limit = 1<<48 - 112 // of an allocation, less the channel's header
	if capacity < 0 || elementSize > 0 && capacity > limit/elementSize {
		panic(plainError("makechan: size out of range"))
	}
	c.capacity = capacity
}

func channelLen(c *channel) int {
	if c == nil {
		return 0
	}
	return len(c.queue)
}

func channelCap(c *channel) int {
	if c == nil {
		return 0
	}
	return c.capacity
}

func isReady(c *channel, toSend bool) bool {
	return c != nil && (c.closed || toSend && len(c.queue) < c.capacity || !toSend && len(c.queue) > 0)
}

func send(c *channel, item variable) {
	if !isReady(c, true) && (c == nil || !trying()) { // whoever receives may have yet to run
		block()
	} else if c.closed {
		panic(plainError("send on closed channel"))
	}
	c.queue = append(c.queue, item)
}

// receive gives the zero variable once the channel is closed and empty.
func receive(c *channel) (item variable) {
	if !isReady(c, false) {
		block()
	} else if len(c.queue) > 0 {
		item, c.queue = c.queue[0], c.queue[1:]
	}
	return item
}

func closeChannel(c *channel) {
	if c == nil {
		panic(plainError("close of nil channel"))
	} else if c.closed {
		panic(plainError("close of closed channel"))
	}
	c.closed = true
}
