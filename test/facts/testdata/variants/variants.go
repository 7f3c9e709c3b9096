// Package variants has functions whose callers know what they call.
package variants

import "strconv"

func convert(text string, parse func(string) (any, error)) (any, error) { return parse(text) }

func pass(text string, parse func(string) (any, error)) (any, error) { return convert(text, parse) }

func asInt(text string) (any, error) { return strconv.Atoi(text) }

func asText(text string) (any, error) { return text, nil }

func asFirst(text string) (any, error) { return text[0], nil }

func Int(text string) int { // want proved
	value, _ := pass(text, asInt)
	return value.(int)
}

func Text(text string) int { // want open
	value, _ := pass(text, asText)
	return value.(int)
}

func First(text string) { _, _ = pass(text, asFirst) } // want open

type registry struct{ byName, cleared map[string]int }

func (r *registry) Add(name string, count func() int) { // want conditional
	if r.byName == nil {
		r.byName = map[string]int{}
	}
	n := count()
	r.byName[name] = n
}

func (r *registry) Put(name string, count func() int) { // want open
	if r.cleared == nil {
		r.cleared = map[string]int{}
	}
	n := count()
	r.cleared[name] = n
}

func (r *registry) Clear() { r.cleared = nil }

func NewRegistry() *registry { return new(registry) }

func register(name string) {
	if name == "" {
		panic("variants: a name must not be empty")
	}
}

func Register(name string) { register(name) } // want conditional

func TryRegister(name string) error { // want open
	register(name)
	return nil
}

func Count(names []string) (n int) { // want open
	for _, name := range names {
		register(name)
		n++
	}
	return n
}
