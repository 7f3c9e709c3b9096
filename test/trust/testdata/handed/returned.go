package handed

import (
	"errors"
	"iter"
	"net/http"
	"strings"
)

func Countdown() func() int { // want bug
	left := 3
	return func() int { left--; return 6 / left }
}

func Cycle() func() byte { // want proved
	next := 0
	return func() byte {
		c := "abc"[next]
		if next++; next == 3 {
			next = 0
		}
		return c
	}
}

func Scale(by int) (func(int) int, error) { // want proved
	if by == 0 {
		return nil, errors.New("zero")
	}
	return func(x int) int { return x / by }, nil
}

func Shrink(by int) (func(int) int, error) { // want bug
	if by == 0 {
		return nil, errors.New("zero")
	}
	return func(x int) int { return x / (by - 1) }, nil
}

func Pairs(s []int) iter.Seq2[int, int] { // want bug
	return func(yield func(int, int) bool) {
		for i := 0; i < len(s) && yield(s[i], s[i+1]); i += 2 {
		}
	}
}

func WholePairs(s []int) iter.Seq2[int, int] { // want proved
	return func(yield func(int, int) bool) {
		for i := 0; i+1 < len(s) && yield(s[i], s[i+1]); i += 2 {
		}
	}
}

func Verb(next http.Handler) http.Handler { // want bug
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if next != nil && r.Method[0] == 'G' {
			next.ServeHTTP(w, r)
		}
	})
}

func CheckedVerb(next http.Handler) http.Handler { // want proved
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if next != nil && strings.HasPrefix(r.Method, "G") && r.Method[0] == 'G' {
			next.ServeHTTP(w, r)
		}
	})
}

func Trim(count uint8) func(http.Handler) http.Handler { // want bug
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Host = r.Host[count/2:]; next != nil {
				next.ServeHTTP(w, r)
			}
		})
	}
}

func CheckedTrim(count uint8) func(http.Handler) http.Handler { // want proved
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Host = r.Host[min(int(count), len(r.Host)):]; next != nil {
				next.ServeHTTP(w, r)
			}
		})
	}
}

// Each inner closure alone keeps next within bounds, but they share it.
func Shared() func(bool) func() byte { // want !proved
	next := 0
	return func(moves bool) func() byte {
		return func() byte {
			if moves {
				next = 5
				return 0
			}
			return "abc"[next]
		}
	}
}

type Server struct{ routes map[string]int }

type Option func(*Server)

func WithRoute(path string) Option { return func(s *Server) { s.routes[path]++ } } // want bug

func NewServer() *Server { return &Server{} }

type Stack struct{ items []int }

func (s *Stack) Push(x int) { s.items = append(s.items, x) }

func (s *Stack) Popper() func() (int, bool) { // want bug
	return func() (int, bool) { return s.items[len(s.items)-1], true }
}
