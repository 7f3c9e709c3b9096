package models

import (
	"fmt"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestChannel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(0, 2).Draw(t, "size")
		model, actual := &channel{}, make(chan int, size)
		prepareChannel(model, size, 8)
		for i, step := range textOver("sssrrrc", 12).Draw(t, "steps") {
			ready, happened := isReady(model, step == 's'), true
			switch step {
			case 'c':
				same(t, "close", failure(func() { closeChannel(model) }), failure(func() { close(actual) }))
				continue
			case 's':
				want := failure(func() {
					select {
					case actual <- i + 1:
					default:
						happened = false
					}
				})
				if ready {
					same(t, "send", failure(func() { send(model, variable{tag: i + 1}) }), want)
				}
			case 'r':
				select {
				case item := <-actual:
					same(t, "receive", receive(model).tag, item)
				default:
					happened = false
				}
			}
			same(t, "ready", ready, happened)
			same(t, "len", channelLen(model), len(actual))
		}
	})
}

func TestAtomics(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.Int32Range(-4, 4), 3, 3).Draw(t, "numbers")
		model, actual := n[0], n[0]
		same(t, "results",
			fmt.Sprint(compareAndSwapInt32(&model, n[1], n[2]), addInt32(&model, n[1]), andInt32(&model, n[2]), orInt32(&model, n[1]), swapInt32(&model, n[2])),
			fmt.Sprint(atomic.CompareAndSwapInt32(&actual, n[1], n[2]), atomic.AddInt32(&actual, n[1]), atomic.AndInt32(&actual, n[2]),
				atomic.OrInt32(&actual, n[1]), atomic.SwapInt32(&actual, n[2])))
		same(t, "value", model, actual)
	})
}
