package cil

import (
	"slices"
	"sync"
	"unicode/utf16"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/lower"
	"cosym/internal/object"
)

// Program implements check.Unit.
func (p *Program) Program() ir.Program { return p.lowered }

// Class implements check.Classifier. It records nothing, so a result that relies on an invariant is not cached.
func (p *Program) Class(name string, _ *exec.Uses) *object.Class {
	once, _ := p.classes.LoadOrStore(name, sync.OnceValue(func() (class *object.Class) {
		_ = p.lowered.Exclusively(func() { class = p.lowered.Describe(name) }) // with no class, any state is allowed for
		return class
	}))
	return once.(func() *object.Class)()
}

// Statics implements check.Unit.
func (p *Program) Statics(concrete bool) check.Statics { return p.lowered.Statics(concrete) }

// Describe gives the type of the exception, and its message if the program wrote that.
func (p *Program) Describe(_ *exec.Machine, f *exec.Failure) string {
	text := f.Site.Message
	if len(f.Value) == 0 {
		return text
	}
	_ = p.lowered.Exclusively(func() {
		memory := input.Memory{World: p.lowered, Layouts: p.lowered.Layouts, Heap: f.Heap}
		text = memory.TypeAt(f.Value[0]).Def.Name
		message := memory.Field(p.lowered.Library("System.Exception").Field("_message"), f.Value[0]).Text
		if len(message) > 0 && !slices.Contains(message, lower.Unspecified) {
			text += ": " + string(utf16.Decode(message))
		}
	})
	return text
}
