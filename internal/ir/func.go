package ir

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"cosym/internal/term"
)

// Program resolves the IDs that Code and Tag words hold. An ID that it does not know gives nil.
type Program interface {
	FuncByID(id uint64) *Func
	TypeByID(id uint64) *Type
}

// Type is the dynamic type of a value, or a class of such types.
type Type struct {
	Name string
	ID   uint64
	// Method finds a method by the name that Invoke gives, or returns nil.
	Method func(name string) *Func
	// Includes is set for a class, such as an interface, and tests a type for membership.
	Includes func(*Type) bool
	// Overlaps is set in a hierarchy, and tells whether a value may belong to both types. There, Includes takes
	// classes too, and an ID changes whenever an answer may.
	Overlaps func(*Type) bool
}

// Position is a place in a source file.
type Position struct {
	File         string
	Line, Column int
}

// InBinary is the Column of a place in code that has no source. The Line is then one more than its offset.
const InBinary = -1

func (p Position) String() string {
	if p.Column == InBinary {
		return fmt.Sprintf("%s:%d", p.File, p.Line-1)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Short is the file's name and the line.
func (p Position) Short() string {
	if p.Column == InBinary {
		return filepath.Base(p.String())
	}
	return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line)
}

// Func is a function whose body is lowered when it is first needed.
type Func struct {
	Name            string
	ID              uint64
	Unit            string // the package or assembly
	Position        Position
	Params, Results []*Region
	// HiddenParams are the indices of the words that only the function's own package can set. Only the facts stage looks at them.
	HiddenParams []int
	// Closure says that the first parameter is the environment of a function value.
	Closure bool
	// Hidden marks models and adapters, which users do not see in their stack traces.
	Hidden bool
	// AnyTarget says that, as the stand-in of an indirect call, it also serves a proof that has forgotten the target.
	AnyTarget bool
	// OnlyHanded says that such a stand-in does not serve for a target in a hidden field.
	OnlyHanded bool
	// Unroll says that the loops are short, and lose too much if they are cut.
	Unroll bool
	// Pure marks a clause that the real program does not run. Nothing catches its failures, and a write to older memory is a gap.
	Pure bool
	// Contract, if not nil, allows all that the function does and is easier to prove with. It may call the function.
	Contract *Func
	// Promised says that it is a library's, and that its Contract is taken on trust.
	Promised bool
	// Premise, if not nil, is a function that must be proved before a proof relies on this one as a Contract.
	Premise *Func
	Lower   func() *Body

	once   sync.Once
	body   *Body
	broken error
}

// Short is the name as written inside the function's unit.
func (f *Func) Short() string { return strings.ReplaceAll(f.Name, f.Unit+".", "") }

// Body returns the code. It panics, every time, if the front end made invalid code.
func (f *Func) Body() *Body {
	f.once.Do(func() {
		f.broken = fmt.Errorf("lowering %s failed", f.Name)
		body := f.Lower()
		if f.broken = Validate(f, body); f.broken == nil {
			body.analyse()
			f.body = body
		}
	})
	if f.body == nil {
		panic(f.broken)
	}
	return f.body
}

// Body is the code of a function. The parameters are its first registers.
type Body struct {
	Regs   []Register
	Blocks []*Block // the entry first; once analysed, a loop is a contiguous run that starts at its head
	// Caught receives the exception at a handler: a word that names where it
	// was raised, then the words of its value.
	Caught []Reg
	// Variables may be nil even if the source has some.
	Variables []Variable
}

// Register describes one register.
type Register struct {
	*Region
	Variable string // the source's name for it, if any
	// Pivot says that an index, a length or a call target is computed from it.
	Pivot bool
	// Selection is a Field instruction that sets it, if there is one.
	Selection *Instr
}

// Block is straight-line code that ends in a terminator.
type Block struct {
	Instrs  []Instr
	Next    []*Block
	Handler *Block
	Label   string // the source's name for it, if any

	Index int
	Loop  *Loop // the innermost that contains the block
	Live  []Reg // registers whose values on entry may be read
	// Steps has, for each instruction that only computes or checks, its form for constant operands.
	Steps []term.Step
}

// Loop is a strongly connected part of a body: the blocks from Head up to End.
// It may be entered anywhere, but every cycle outside its inner loops passes Head.
type Loop struct {
	Head, End int
	Parent    *Loop
	Position  Position
}

// IsHead reports whether the block is the head of a loop.
func (b *Block) IsHead() bool { return b.Loop != nil && b.Loop.Head == b.Index }

// Contains reports whether the block is in the loop.
func (l *Loop) Contains(b *Block) bool { return l.Head <= b.Index && b.Index < l.End }

// Sites lists the places where the body itself can fail.
func (b *Body) Sites() []*Site {
	var sites []*Site
	for _, block := range b.Blocks {
		for i := range block.Instrs {
			if site := block.Instrs[i].Site; site != nil {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// Word names the register's word in the source, as "len(s)".
func (r Register) Word() string { return r.Region.Word(cmp.Or(r.Variable, "_")) }

// PositionOf is that of an instruction of f, or of f itself if the instruction is nil or has none.
func (f *Func) PositionOf(in *Instr) Position {
	if in == nil || in.Position == nil {
		return f.Position
	}
	return *in.Position
}
