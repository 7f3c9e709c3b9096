package heaplang

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/term"
)

// binding is a variable or a field, and a constant.
type binding struct {
	name  string
	value term.Term
}

// maxInline is how deeply objects are written inside each other.
const maxInline = 8

type speller struct {
	fieldsOf   func(address term.Term) []binding
	references map[term.Term]int
	names      map[term.Term]string
	taken      map[string]bool
	queue      []term.Term // the named objects, to be made
	made       map[term.Term]bool
	links      []string // assignments that must wait until all objects are made
}

// spell writes assignments that make a state. An object is written where it is used, unless it is shared or lies deep.
func spell(variables []binding, fieldsOf func(address term.Term) []binding, separator string) string {
	s := &speller{fieldsOf: fieldsOf, references: map[term.Term]int{}, names: map[term.Term]string{}, taken: map[string]bool{}, made: map[term.Term]bool{}}
	s.count(variables)
	for _, v := range variables {
		if s.taken[v.name] = true; isObject(v.value) && s.names[v.value] == "" {
			s.names[v.value] = v.name
		}
	}
	var lines []string
	for _, v := range variables {
		if s.names[v.value] != v.name {
			lines = append(lines, v.name+" := "+s.value(v.value, v.name, 0))
			continue
		}
		for s.queue = []term.Term{v.value}; len(s.queue) > 0; s.queue = s.queue[1:] {
			address := s.queue[0]
			lines = append(lines, s.names[address]+" := "+s.object(address, s.names[address], 0))
			s.made[address] = true
		}
	}
	return strings.Join(append(lines, s.links...), separator)
}

func isObject(value term.Term) bool { return value.Sort() == term.Addr && value != term.Nil }

func (s *speller) count(roots []binding) {
	for work := slices.Clone(roots); len(work) > 0; work = work[1:] {
		if address := work[0].value; isObject(address) {
			if s.references[address]++; s.references[address] == 1 {
				work = append(work, s.fieldsOf(address)...)
			}
		}
	}
}

func (s *speller) object(address term.Term, path string, depth int) string {
	var fields []string
	for _, field := range s.fieldsOf(address) {
		if text := s.value(field.value, path+"."+field.name, depth+1); text != "" {
			fields = append(fields, field.name+" = "+text)
		}
	}
	return "new {" + strings.Join(fields, ", ") + "}"
}

// value returns "" if the location is assigned later.
func (s *speller) value(value term.Term, path string, depth int) string {
	switch {
	case value == term.Nil:
		return "null"
	case !isObject(value):
		return value.String()
	case s.made[value]:
		return s.names[value]
	case s.names[value] == "" && s.references[value] == 1 && depth < maxInline:
		return s.object(value, path, depth)
	case s.names[value] == "":
		name := fmt.Sprint("o", len(s.names)+1)
		for s.taken[name] {
			name += "_"
		}
		s.names[value], s.queue = name, append(s.queue, value)
	}
	s.links = append(s.links, path+" := "+s.names[value])
	return ""
}
