package lower

import (
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// use is an instruction of the target that names a method, or that may change an instance field.
type use struct {
	user *types.MethodDef
	code []md.Instruction // from it on
}

// usesOf lists those of all members with a name.
func (p *Program) usesOf(name string) []use {
	if p.uses != nil {
		return p.uses[name]
	}
	uses, target := map[string][]use{}, p.Target
	for _, row := range target.TypeRows() {
		for _, d := range target.Def(row).Methods() {
			if d.Code() == nil {
				continue
			}
			for i, in := range d.Code().Code {
				if in.Op != md.Ldflda && in.Op != md.Stfld && !in.Op.NamesMethod() {
					continue
				}
				member := in.Token()
				if member.Table() == md.MethodSpec {
					member = target.Ref(member, md.SpecMethod)
				}
				named := target.Text(member, map[md.Table]md.Column{md.Field: md.FieldName, md.MethodDef: md.MethodName, md.MemberRef: md.MemberName}[member.Table()])
				uses[named] = append(uses[named], use{d, d.Code().Code[i:]})
			}
		}
	}
	p.uses = uses
	return uses[name]
}

// callersOf lists the methods that call one, and reports whether nothing else can run it.
func (p *Program) callersOf(d *types.MethodDef) (callers []*types.MethodDef, all bool) {
	all = !d.IsVirtual() && d.Name != ".cctor" && d.Row != p.Target.EntryPoint &&
		(d.IsPrivate() || !p.Target.HasFriends() && (!d.Def.Visible() || !d.IsPublic() && !d.IsProtected()))
	for _, u := range p.usesOf(d.Name) {
		in, callee := u.code[0], d
		if in.Op == md.Ldflda || in.Op == md.Stfld {
			continue
		}
		_ = md.Try(func() { callee = u.user.Generic().Scope().Callee(in.Token()).MethodDef })
		if callee == d {
			callers, all = append(callers, u.user), all && in.Op != md.Ldftn && in.Op != md.Ldvirtftn
		}
	}
	return callers, all
}

// RunsUncalled reports whether a method may run other than by plain calls that start at a public method of the target.
func (p *Program) RunsUncalled(d *types.MethodDef) bool {
	seen := map[*types.MethodDef]bool{d: true}
	for work := []*types.MethodDef{d}; len(work) > 0; work = work[1:] {
		if work[0].IsEntryPoint() {
			continue
		}
		callers, all := p.callersOf(work[0])
		if !all {
			return true
		}
		for _, caller := range callers {
			if !seen[caller] {
				seen[caller], work = true, append(work, caller)
			}
		}
	}
	return false
}
