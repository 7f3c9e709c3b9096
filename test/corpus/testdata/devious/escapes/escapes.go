package escapes

import (
	"fmt"
	"log"
	"os"
	"sync"
)

type unlocker struct{ mu *sync.Mutex }

func (u unlocker) String() string { u.mu.Unlock(); return "" }

func TwoDeep() string { return fmt.Sprint([]any{[]any{unlocker{new(sync.Mutex)}}}) }

type again struct{}

func (again) Error() string { panic(again{}) }

func PanicsAgain() string { return fmt.Sprint(map[int]any{1: []any{again{}}}) }

func TwoDeepHarmless() string { return fmt.Sprint([]any{[]any{1, "a"}}) }

func Supplied(v any) string { return fmt.Sprint(v) }

func Forgotten(n int) string {
	var v any = 1
	for i := 0; i < n; i++ {
		if i == 2 {
			v = unlocker{new(sync.Mutex)}
		}
	}
	return fmt.Sprint(v)
}

type tree struct {
	Kids  []tree
	Label any
}

func Recursive() string { return fmt.Sprint(tree{Kids: []tree{{Label: unlocker{new(sync.Mutex)}}}}) }

type refuses struct{}

func (refuses) Write([]byte) (int, error) { panic("no") }

func FatalOwnLogger() { log.New(refuses{}, "", 0).Fatal("x") }

func FatalRedirected() { log.SetOutput(refuses{}); log.Fatal("x") }

func FatalToFile() { log.New(os.Stderr, "", 0).Fatal("x") }

func AppendNothing() {
	s := make([]struct{}, 1<<48)
	if s = append(s, s...); len(s) > 1<<48 {
		panic("long")
	}
}
