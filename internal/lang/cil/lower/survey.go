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
		if in.Op < md.Ldsfld || in.Op > md.Stsfld {
			continue
		}
		column, initialises := md.MemberName, false
		if in.Token().Table() == md.Field {
			column = md.FieldName
			initialises = m.Text(method, md.MethodName) == ".cctor" && m.Lister(md.TypeFields, in.Token()) == m.Lister(md.TypeMethods, method)
		}
		switch name := m.Text(in.Token(), column); {
		case in.Op == md.Ldsfld:
			s.escaping[name] = s.escaping[name] || !initialises && !onlyIndexed(body.Code[i+1:]) || initialises && !onlyIndexed(body.Code[i+1:]) && !storedInto(body.Code[i+1:])
		case in.Op == md.Stsfld && initialises:
			s.escaping[name] = s.escaping[name] || i == 0 || !isFresh(m, &body.Code[i-1])
		default:
			s.written[name], s.escaping[name] = true, true
		}
	}
}

// isFresh reports whether an instruction ends the making of an array that nothing else holds.
func isFresh(m *types.Module, in *md.Instruction) bool {
	return in.Op == md.Newarr || in.Op == md.Stelem ||
		in.Op == md.Call && in.Token().Table() == md.MemberRef && m.Text(in.Token(), md.MemberName) == "InitializeArray"
}

func onlyIndexed(code []md.Instruction) bool {
	op, above := consumer(code)
	return op == md.Ldlen && above == 0 || op == md.Ldelem && above == 1
}

func storedInto(code []md.Instruction) bool {
	op, above := consumer(code)
	return op == md.Stelem && above == 2
}

// consumer finds the instruction that takes the top of the stack, and how many items are above that then. It gives Nop if the way there is not plain.
func consumer(code []md.Instruction) (op md.Op, above int) {
	for _, in := range code {
		var takes int
		switch {
		case in.Op == md.Ldarg || in.Op == md.Ldloc || in.Op == md.Ldc || in.Op == md.Ldsfld:
		case in.Op == md.Conv || in.Op == md.Neg || in.Op == md.Not || in.Op == md.Ldlen || in.Op == md.Ldfld:
			takes = 1
		case md.Add <= in.Op && in.Op <= md.Shr || in.Op == md.Ldelem:
			takes = 2
		case in.Op == md.Stelem:
			return in.Op, above
		default:
			return md.Nop, 0
		}
		if takes > above {
			return in.Op, above
		}
		above += 1 - takes
	}
	return md.Nop, 0
}

// keepsValue reports whether nothing sets a static field after its static constructor.
func (p *Program) keepsValue(f *types.Field) bool {
	return f.IsReadOnly() || f.IsPrivate() && !f.Library && !p.surveyOf(f.Module).damaged && !p.surveyOf(f.Module).written[f.Name]
}

// keepsElements reports whether nothing changes the array in a static field.
func (p *Program) keepsElements(f *types.Field) bool {
	return f.IsPrivate() && !f.Library && f.Type().Kind == md.Vector && p.keepsValue(f) && !p.surveyOf(f.Module).damaged && !p.surveyOf(f.Module).escaping[f.Name]
}

// RunsUncalled reports whether a method may run other than by plain calls that start at a public method of the target.
func (p *Program) RunsUncalled(d *types.MethodDef) bool {
	seen := map[*types.MethodDef]bool{d: true}
	for work := []*types.MethodDef{d}; len(work) > 0; work = work[1:] {
		callee := work[0]
		if callee.IsPublic() && callee.Def.Visible() {
			continue
		} else if callee.IsVirtual() || callee.Name == ".cctor" || callee.IsProtected() || !callee.IsPrivate() && p.hasFriends() {
			return true
		}
		for _, row := range p.Target.TypeRows() {
			for _, caller := range p.Target.Def(row).Methods() {
				calls, points := mentions(caller, callee)
				if points {
					return true
				} else if calls && !seen[caller] {
					seen[caller], work = true, append(work, caller)
				}
			}
		}
	}
	return false
}

// mentions reports whether one method may call another, and whether it may take its address. It goes by names.
func mentions(caller, callee *types.MethodDef) (calls, points bool) {
	if caller.Code() == nil {
		return false, false
	}
	for _, in := range caller.Code().Code {
		if in.Op < md.Jmp || in.Op > md.Ldvirtftn || in.Op == md.Calli {
			continue
		}
		token := in.Token()
		if token.Table() == md.MethodSpec {
			token = caller.Ref(token, md.SpecMethod)
		}
		if token == callee.Row || token.Table() == md.MemberRef && caller.Text(token, md.MemberName) == callee.Name {
			calls, points = true, points || in.Op >= md.Ldftn
		}
	}
	return calls, points
}
