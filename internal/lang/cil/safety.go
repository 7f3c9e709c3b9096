package cil

import (
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/native"
	"cosym/internal/lang/cil/types"
	"cosym/internal/smt"
	"cosym/internal/term"
)

const inspectionEffort = 6_000_000

// inspection looks for code that the runtime may run beside the path of an input, which the engine has run in full.
// That is finalisers, module initialisers, and the static constructors that the runtime may start as it compiles a method.
// Where there is no sandbox, it also looks down every other path.
type inspection struct {
	*Program
	methods  map[*types.Method]bool
	types    map[*types.Type]bool
	waiting  []*types.Type
	hazard   string
	stateful bool
	// guessed says that a run took one of several answers, so that the runtime may go another way.
	guessed bool
	ahead   lookahead
}

// inspect looks at an input. Its hazard says why it is not safe to run, and stateful whether it uses static fields.
func (p *Program) inspect(c call) *inspection {
	s := &inspection{Program: p, methods: map[*types.Method]bool{}, types: map[*types.Type]bool{}, ahead: newLookahead()}
	s.locked(func() {
		own, _ := p.lowered.Own()
		for _, m := range own {
			s.noteType(m.Def(md.TypeDef.Row(1)).Of())
			s.ahead.addType(m.Def(md.TypeDef.Row(1)).Of())
		}
		for v := range c.Uses() {
			if s.ahead.addType(v.Type); !v.Default {
				s.noteObject(v.Type)
			}
		}
	})
	s.run(c.fn)
	for i := 0; i < len(s.waiting) && s.hazard == ""; i++ {
		var initialiser *ir.Func
		var name string
		s.locked(func() { initialiser, name = p.lowered.Initialiser(s.waiting[i]), s.waiting[i].String() })
		if obstacle := s.run(initialiser); obstacle != "" {
			s.hazard = "the runtime may start the static constructor of " + name + ", which " + obstacle
		}
	}
	if s.hazard == "" && (s.guessed || !native.Confined()) {
		s.locked(func() {
			switch call := s.ahead.outsideCall(); {
			case call != "" && s.guessed:
				s.hazard = "its path depends on something that only the runtime knows, and another may lead to " + call
			case call != "":
				s.hazard = "this system has no sandbox for it, and some path of it may call " + call
			}
		})
	}
	return s
}

func (s *inspection) locked(work func()) {
	if err := s.lowered.Exclusively(work); err != nil {
		s.hazard = "the runtime may need " + err.Error()
	}
}

// run notes what a function enters, and says what kept the engine from its end, if anything.
func (s *inspection) run(f *ir.Func) (obstacle string) {
	uses, statics := new(exec.Uses), s.lowered.Statics(true)
	// What was run ahead of time does not show in this run, so it is run again.
	statics.Afresh = true
	space := heap.NewSpace(term.NewTable(), statics)
	machine := &exec.Machine{Program: s.lowered, Space: space, Budget: &smt.Budget{Left: inspectionEffort}, Uses: uses}
	outcome := machine.Run(f, &exec.State{Heap: heap.New(space)}, exec.Policy{Mode: exec.Concrete})
	s.stateful = s.stateful || statics.Own
	s.locked(func() {
		for _, use := range uses.List {
			if m := s.lowered.MethodOf(use.Func); use.Kind != exec.Entered || m == nil {
				continue
			} else if m.Library {
				s.guessed = s.guessed || s.guesses(m)
			} else {
				s.ahead.addMethod(m)
				if s.noteMethod(m, true); m.IsConstructor() {
					s.noteObject(m.Owner)
				}
			}
		}
	})
	if outcome.Unfinished {
		return "takes too long"
	} else if len(outcome.Gaps) > 0 {
		return "passes " + outcome.Gaps[0].Describe()
	}
	return ""
}

// guesses reports whether a method of the library gives what the engine does not know exactly.
func (s *inspection) guesses(m *types.Method) bool {
	return m.Def.Name == "Cosym.Runtime" && m.Name == "Inexact" ||
		m.Signature.HasThis && m.Result().Is("System.String") && m.Owner.AssignableTo(s.lowered.Library("System.Exception"))
}

func (s *inspection) noteObject(t *types.Type) {
	for class := range t.Ancestry {
		if class.Def != nil && !class.Def.Library && len(class.Def.Named("Finalize")) > 0 {
			s.hazard = "the runtime may run the finaliser of " + class.String()
		}
	}
}

func (s *inspection) noteType(t *types.Type) {
	if !s.types[t] && t.Initialiser() != nil && !t.Def.Library {
		s.types[t], s.waiting = true, append(s.waiting, t)
	}
}

// maxInlined is the most instructions in a method that a runtime would compile into its caller.
const maxInlined = 100

func (s *inspection) noteMethod(m *types.Method, entered bool) {
	if m.Library || s.methods[m] || m.Code() == nil || !entered && len(m.Code().Code) > maxInlined {
		return
	}
	s.methods[m] = true
	s.noteType(m.Owner)
	for _, in := range m.Code().Code {
		_ = md.Try(func() { // the runtime cannot start what it cannot load
			switch scope := m.Scope(); {
			case in.Op.NamesStatic():
				s.noteType(scope.Member(in.Token()).Owner)
			case (in.Op == md.Call || in.Op == md.Callvirt || in.Op == md.Newobj) && !scope.IsArrayMethod(in.Token()):
				s.noteType(scope.Callee(in.Token()).Owner)
				s.noteMethod(scope.Callee(in.Token()), false)
			}
		})
	}
}
