package blamed

import (
	"strconv"
	"sync/atomic"
)

func Note(text string) { // want bug
	var last atomic.Value
	_, err := strconv.Atoi(text)
	last.Store(err)
}

func Chunks(data []byte, size int) (n int) { // want !proved
	for len(data) > 0 {
		n++
		data = data[size:]
	}
	return n
}

func Emptied(items []int, i int) (sum int) { // want !proved
	for round := range 50 {
		sum += items[i]
		if round == 45 {
			items = items[:0]
		}
	}
	return sum
}

func Repeated(items []int, i, times int) (sum int) { // want conditional
	for range times {
		sum += items[i]
	}
	return sum
}
