package cache

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// body is the content of a function. What has an identity beyond its content is listed
// apart, because it matters too which of those are the same in two bodies.
type body struct {
	digest    digest
	funcs     []*ir.Func
	types     []*ir.Type
	fields    []*term.Field
	regions   []*ir.Region
	sites     []*ir.Site
	positions []ir.Position
}

// bodyEncoder spells a reference by a number, and what it refers to once.
type bodyEncoder struct {
	encoder
	funcs     numbering[*ir.Func]
	types     numbering[*ir.Type]
	fields    numbering[*term.Field]
	regions   numbering[*ir.Region]
	sites     numbering[*ir.Site]
	positions numbering[ir.Position]
}

func (s *Store) body(f *ir.Func) *body {
	return s.bodies.get(f, func() *body {
		var e bodyEncoder
		e.function(f)
		return &body{e.digest(), e.funcs.list, e.types.list, e.fields.list, e.regions.list, e.sites.list, e.positions.list}
	})
}

func refer[T any](e *bodyEncoder, known *numbering[*T], item *T, spell func(*T)) {
	if e.present(item != nil) {
		before := len(known.list)
		if e.number(known.number(item)); len(known.list) > before {
			spell(item)
		}
	}
}

func (e *bodyEncoder) function(f *ir.Func) {
	code := f.Body()
	e.header(f)
	e.flag(f.Hidden) // lowering may set it
	e.position(f.Position)
	e.number(len(code.Regs), len(code.Blocks))
	for _, register := range code.Regs {
		refer(e, &e.regions, register.Region, e.region)
		e.text(register.Variable)
	}
	for _, result := range f.Results {
		e.regions.number(result)
	}
	e.registers(code.Caught)
	for _, block := range code.Blocks {
		e.number(len(block.Instrs), len(block.Next))
		e.text(block.Label)
		for i := range block.Instrs {
			e.instruction(&block.Instrs[i])
		}
		for _, next := range block.Next {
			e.number(next.Index)
		}
		if e.present(block.Handler != nil) {
			e.number(block.Handler.Index)
		}
	}
}

func (e *bodyEncoder) instruction(in *ir.Instr) {
	e.number(int(in.Kind), int(in.Op), len(in.Args))
	e.flag(in.WithContext)
	e.text(in.Text)
	e.registers(in.Dst)
	for _, arg := range in.Args {
		if e.present(arg.IsConst()) {
			e.constant(arg.Const)
		} else {
			e.number(int(arg.Reg))
		}
	}
	refer(e, &e.regions, in.Region, e.region)
	refer(e, &e.regions, in.Source, e.region)
	refer(e, &e.fields, in.Field, e.field)
	refer(e, &e.funcs, in.Func, e.header)
	refer(e, &e.types, in.Type, e.dynamicType)
	refer(e, &e.sites, in.Site, e.site)
	if e.present(in.Position != nil) {
		e.position(*in.Position)
	}
}

func (e *bodyEncoder) registers(regs []ir.Reg) {
	e.number(len(regs))
	for _, reg := range regs {
		e.number(int(reg))
	}
}

func (e *bodyEncoder) field(f *term.Field) {
	e.text(f.Name)
	e.word(f.Offset)
	e.flag(f.Hidden, f == term.Element)
}

func (e *bodyEncoder) site(s *ir.Site) {
	e.text(string(s.Failure), s.Message, s.Adapter)
	e.flag(s.Output, s.Demand)
	e.number(int(s.Fatality))
	e.position(s.Position)
	refer(e, &e.funcs, s.Raise, e.header)
}

func (e *bodyEncoder) position(p ir.Position) {
	if e.present(p != ir.Position{}) {
		e.number(e.positions.number(p))
	}
}
