package randheap

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// value is zero, false and null at once until a part of it is set.
type value struct {
	number big.Int
	truth  bool
	object *object
}

type object struct{ fields map[string]*value }

// Run is a run of a program that ended.
type Run struct {
	// Input is assignments to all the variables.
	Input string
	// FailsAt is the line of the failure, or 0 if the program halted.
	FailsAt int
	// Probe is the program with an ending that tests all of the run's final state. On the
	// Input it fails at the line ProbeFailsAt, which a run with any other result does not.
	// A run that meets a halt statement has none.
	Probe        string
	ProbeFailsAt int
}

const (
	maxSteps = 400
	maxBits  = 600
)

type (
	nullAccess struct{}
	tooLong    struct{}
)

type state map[string]*value

// Run runs the program on a new random input. It returns nil if that takes too long.
func (p *Program) Run() (run *Run) {
	s, text := p.input()
	run, at := &Run{Input: text}, 0
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case tooLong{}:
			run = nil
		case nullAccess{}:
			run.fail(p, at+1)
		default:
			panic(cause)
		}
	}()
	for steps := 0; at < len(p.statements); at, steps = at+1, steps+1 {
		switch current := p.statements[at]; {
		case steps > maxSteps:
			return nil
		case current.word == "fail":
			run.fail(p, at+1)
			return run
		case current.word == "halt":
			return run
		case current.target != nil:
			s.assign(current.target, s.evaluate(current.value))
		default:
			if i := slices.IndexFunc(current.conditions, func(c *expression) bool { return s.evaluate(c).truth }); i >= 0 {
				at = slices.IndexFunc(p.statements, func(o statement) bool { return o.word == current.labels[i]+":" })
			}
		}
	}
	run.Probe = p.sourceWith("goto {" + strings.Join(p.differences(s), " -> Differs, ") + " -> Differs}\nfail\nDiffers: ")
	run.ProbeFailsAt = len(p.statements) + 2
	return run
}

// Failure returns the first of some random runs that fails, or nil.
func (p *Program) Failure(runs int) *Run {
	for range runs {
		if run := p.Run(); run != nil && run.FailsAt != 0 {
			return run
		}
	}
	return nil
}

func (r *Run) fail(p *Program, line int) { r.FailsAt, r.Probe, r.ProbeFailsAt = line, p.Source(), line }

// input makes a few objects that point to each other, mostly as lists.
func (p *Program) input() (state, string) {
	objects, names := []*object{nil}, map[*object]string{nil: "null"}
	var lines []string
	random := func(t typ, path string) *value {
		v := &value{}
		switch t {
		case integer:
			v.number.Sub(p.number(), big.NewInt(1))
			lines = append(lines, path+" := "+v.number.String())
		case boolean:
			v.truth = p.random.IntN(2) == 0
			lines = append(lines, fmt.Sprint(path, " := ", v.truth))
		default:
			v.object = pick(p, objects[len(objects)-1], pick(p, objects...))
			lines = append(lines, path+" := "+names[v.object])
		}
		return v
	}
	for i := range 1 + p.random.IntN(4) {
		o := &object{map[string]*value{}}
		names[o] = fmt.Sprint("o", i)
		lines = append(lines, names[o]+" := new {}")
		for t, ofType := range p.fields {
			for _, name := range ofType {
				if o.fields[name] == nil && (typ(t) != reference || name == ofType[0]) {
					o.fields[name] = random(typ(t), names[o]+"."+name)
				}
			}
		}
		objects = append(objects, o)
	}
	for _, o := range objects[1:] {
		for _, name := range p.fields[reference] {
			if o.fields[name] == nil || p.random.IntN(12) == 0 {
				o.fields[name] = random(reference, names[o]+"."+name)
			}
		}
	}
	s := state{}
	for t, ofType := range p.variables {
		for _, name := range ofType {
			s[name] = random(typ(t), name)
		}
	}
	return s, strings.Join(lines, "; ")
}

func (s state) owner(access *expression) *object {
	o := s.evaluate(access.args[0]).object
	if o == nil {
		panic(nullAccess{})
	}
	return o
}

func (s state) assign(target *expression, v *value) {
	if target.op == opVariable {
		s[target.text] = v
	} else {
		s.owner(target).fields[target.text] = v
	}
}

func (o *object) get(name string) *value {
	if v := o.fields[name]; v != nil {
		return v
	}
	return &value{}
}

func (s state) evaluate(e *expression) *value {
	result := &value{}
	switch e.op {
	case opConstant:
		if result.truth = e.text == "true"; e.text[0] <= '9' {
			result.number.SetString(e.text, 10)
		}
		return result
	case opVariable:
		return s[e.text]
	case opField:
		return s.owner(e).get(e.text)
	case opNew:
		result.object = &object{map[string]*value{}}
		for i, name := range e.names {
			result.object.fields[name] = s.evaluate(e.args[i])
		}
		return result
	case "not":
		return &value{truth: !s.evaluate(e.args[0]).truth}
	case "and":
		return &value{truth: s.evaluate(e.args[0]).truth && s.evaluate(e.args[1]).truth}
	case "or":
		return &value{truth: s.evaluate(e.args[0]).truth || s.evaluate(e.args[1]).truth}
	}
	x, y := &value{}, s.evaluate(e.args[0])
	if len(e.args) == 2 {
		x, y = y, s.evaluate(e.args[1])
	}
	order := x.number.Cmp(&y.number)
	switch same := order == 0 && x.truth == y.truth && x.object == y.object; e.op {
	case "+":
		result.number.Add(&x.number, &y.number)
	case "-":
		result.number.Sub(&x.number, &y.number)
	case "*":
		result.number.Mul(&x.number, &y.number)
	default:
		result.truth = map[string]bool{"=": same, "!=": !same, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[e.op]
	}
	if result.number.BitLen() > maxBits {
		panic(tooLong{})
	}
	return result
}

// probedObjects keeps a probe short.
const probedObjects = 6

// differences are conditions that are all false in this state, as far as its first few objects go.
func (p *Program) differences(s state) (conditions []string) {
	paths := map[*object]string{}
	var visit func(t typ, path string, v *value)
	visit = func(t typ, path string, v *value) {
		differs := func(from string) { conditions = append(conditions, path+" != "+from) }
		switch {
		case t == integer:
			differs(v.number.String())
		case t == boolean:
			differs(fmt.Sprint(v.truth))
		case v.object == nil:
			differs("null")
		case paths[v.object] != "":
			differs(paths[v.object])
		case len(paths) < probedObjects:
			for _, other := range slices.Sorted(maps.Values(paths)) {
				conditions = append(conditions, path+" = "+other)
			}
			paths[v.object] = path
			for t, ofType := range p.fields {
				for _, name := range slices.Compact(slices.Clone(ofType)) {
					visit(typ(t), path+"."+name, v.object.get(name))
				}
			}
		}
	}
	for t, ofType := range p.variables {
		for _, name := range ofType {
			visit(typ(t), name, s[name])
		}
	}
	return conditions
}
