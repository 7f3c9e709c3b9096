package randprog

import (
	"context"
	"go/format"
	"regexp"
	"strings"
)

// handouts are ways for F to hand out code that calls entry with any x and far. T is the type of x, and # the seed.
var handouts = []string{
	"func F#() func(T, bool) int { return entry# }",
	"func F#(x T) func(bool) int { return func(far bool) int { return entry#(x, far) } }",
	"func F#(far bool) func(T) func() int { return func(x T) func() int { return func() int { return entry#(x, far) } } }",
	"func F#() func(T, bool) { var last T; return func(x T, far bool) { entry#(last, far); last = x } }",
	"func F#(far bool) (func(T), func()) { var kept T; return func(x T) { kept = x }, func() { entry#(kept, far) } }",
	"func F#(x T, far bool) func(func(int) bool) { return func(yield func(int) bool) { n := entry#(x, far); if yield != nil { yield(n) } } }",
	"func F#() map[string]func(T, bool) int { return map[string]func(T, bool) int{\"run\": entry#} }",
	"func F#(all []func(T, bool) int) []func(T, bool) int { return append(all, entry#) }",
	"type Hooks# struct{ Run func(T, bool) int }\n\nfunc F#() *Hooks# { return &Hooks#{Run: entry#} }",
	"func F#(out *func(T, bool) int) { if out != nil { *out = entry# } }",
	"var Hook# func(T, bool) int\n\nfunc F#() { Hook# = entry# }",
	"func F#() any { return entry# }",
	"type job# struct{ x T }\n\nfunc (j job#) run(far bool) int { return entry#(j.x, far) }\n\nfunc F#(x T) func(bool) int { return job#{x}.run }",
	`type Job# interface{ run#() int }
	type job# struct { x T; far bool }
	func (j job#) run#() int { return entry#(j.x, j.far) }
	func NewJob#(x T, far bool) Job# { return job#{x, far} }
	func F#(j Job#) int { if j == nil { return 0 }; return j.run#() }`,
	`type Runner# interface{ Run#(x T, far bool) }
	type Plain# struct{}
	// Run# panics on some arguments.
	func (Plain#) Run#(x T, far bool) { entry#(x, far) }
	func F#(r Runner#, x T, far bool) { if r != nil { r.Run#(x, far) } }`,
}

var (
	entryPoint   = regexp.MustCompile(`(?m)^func F(\d+)\(x (\w+),`)
	typeOfInputs = regexp.MustCompile(`\bT\b`)
)

// GenerateHanded is GenerateCalls for functions that only hand such a program out, or call it through an interface.
// Each can be made to panic if and only if its program can.
func GenerateHanded(ctx context.Context, dir string, first uint64, n int) ([]Program, error) {
	programs, err := GenerateCalls(ctx, dir, first, n)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for i, p := range programs {
		header := entryPoint.FindStringSubmatch(p.Source)
		handout := strings.ReplaceAll(handouts[p.Seed%uint64(len(handouts))], "#", header[1])
		program := entryPoint.ReplaceAllString(p.Source, "func entry$1(x $2,")
		source, err := format.Source([]byte(program + "\n" + typeOfInputs.ReplaceAllString(handout, header[2]) + "\n"))
		if err != nil {
			return nil, err
		}
		programs[i].Source = string(source)
		files[p.File] = string(source)
	}
	return programs, writeFiles(dir, files)
}
