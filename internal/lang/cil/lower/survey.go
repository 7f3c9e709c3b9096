package lower

import (
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// survey is what one look at all the code of an assembly shows. Static fields go by their names alone, which errs on the safe side.
type survey struct {
	filters bool
	// written fields may change after their static constructor. What an escaping one holds is used otherwise than by reading its elements.
	written, escaping map[string]bool
	damaged           bool
}

func (p *Program) surveyOf(m *types.Module) *survey {
	if p.surveys[m] == nil {
		s := &survey{written: map[string]bool{}, escaping: map[string]bool{}}
		for i := range m.Rows(md.MethodDef) {
			if row := md.MethodDef.Row(i + 1); md.Try(func() { s.note(m, row) }) != nil {
				s.damaged = true
			}
		}
		p.surveys[m] = s
	}
	return p.surveys[m]
}

func (s *survey) note(m *types.Module, method md.Token) {
	if !m.HasBody(method) {
		return
	}
	body := m.Body(method)
	for _, c := range body.Clauses {
		s.filters = s.filters || c.Kind == md.Filter
	}
	for i, in := range body.Code {
		if !in.Op.NamesStatic() {
			continue
		}
		column, initialises := md.MemberName, false
		if in.Token().Table() == md.Field {
			column = md.FieldName
			initialises = m.Text(method, md.MethodName) == ".cctor" && m.Lister(md.TypeFields, in.Token()) == m.Lister(md.TypeMethods, method)
		}
		switch name := m.Text(in.Token(), column); {
		case in.Op == md.Ldsfld:
			rest := body.Code[i+1:]
			s.escaping[name] = s.escaping[name] || !onlyIndexed(rest) && (!initialises || !storedInto(rest))
		case in.Op != md.Stsfld || !initialises:
			s.written[name], s.escaping[name] = true, true
		}
	}
}

func onlyIndexed(code []md.Instruction) bool {
	in, above := consumer(code)
	return in.Op == md.Ldlen && above == 0 || in.Op == md.Ldelem && above == 1
}

func storedInto(code []md.Instruction) bool {
	in, above := consumer(code)
	return in.Op == md.Stelem && above == 2
}

func onlyDereferences(code []md.Instruction, param int) bool {
	for i, in := range code {
		if in.Op == md.Jmp {
			return false
		} else if in.Op != md.Ldarg && in.Op != md.Ldarga || int(in.Operand) != param {
			continue
		}
		if taker, above := consumer(code[i+1:]); in.Op == md.Ldarga || (taker.Op != md.Ldobj || above != 0) && (taker.Op != md.Stobj || above != 1) {
			return false
		}
	}
	return true
}

// consumer finds the instruction that takes the top of the stack, and how many items are above that then. It stops at a call,
// and gives no instruction if the way is not plain.
func consumer(code []md.Instruction) (taker md.Instruction, above int) {
	for _, in := range code {
		var takes int
		switch {
		case in.Op == md.Ldarg || in.Op == md.Ldloc || in.Op == md.Ldc || in.Op == md.Ldsfld:
		case in.Op == md.Conv || in.Op == md.Neg || in.Op == md.Not || in.Op == md.Ldlen || in.Op == md.Ldfld || in.Op == md.Ldobj:
			takes = 1
		case md.Add <= in.Op && in.Op <= md.Shr || in.Op == md.Ldelem:
			takes = 2
		case in.Op == md.Stelem || in.Op == md.Stobj || in.Op == md.Call:
			return in, above
		default:
			return md.Instruction{}, 0
		}
		if takes > above {
			return in, above
		}
		above += 1 - takes
	}
	return md.Instruction{}, 0
}

// keepsValue reports whether nothing sets a static field after its static constructor.
func (p *Program) keepsValue(f *types.Field) bool {
	return f.IsReadOnly() || f.IsPrivate() && !f.Library && !p.surveyOf(f.Module).damaged && !p.surveyOf(f.Module).written[f.Name]
}

// keepsElements reports whether nothing changes an array by way of the static field that holds it.
func (p *Program) keepsElements(f *types.Field) bool {
	return f.IsPrivate() && !f.Library && f.Type().Kind == md.Vector && p.keepsValue(f) && !p.surveyOf(f.Module).damaged && !p.surveyOf(f.Module).escaping[f.Name]
}
