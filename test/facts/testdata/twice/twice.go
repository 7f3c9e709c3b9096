package twice

import "sync"

func Own(n int) int {
	var s []int
	defer func() { _ = s[0] }()
	n = 1 / n
	s = []int{1}
	return n
}

func set(n int, s []int, i int) {
	defer func() { s[i] = n }()
	if n&7 == 4 {
		s, i = nil, -1
	}
	s[i] = n
}

func InCallee(n int) { set(n, []int{1}, 0) }

func Fatal(n int) (k int) {
	defer func() { _ = recover() }()
	return locked(n)
}

func locked(n int) int {
	var mutex sync.Mutex
	defer mutex.Unlock()
	n = 1 / n
	mutex.Lock()
	return n
}
