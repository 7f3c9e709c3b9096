package metadata

// Table numbers a metadata table.
type Table uint8

// The tables that are referred to by name (II.22, and the portable PDB format).
const (
	Module            Table = 0x00
	TypeRef           Table = 0x01
	TypeDef           Table = 0x02
	Field             Table = 0x04
	MethodDef         Table = 0x06
	Param             Table = 0x08
	InterfaceImpl     Table = 0x09
	MemberRef         Table = 0x0a
	Constant          Table = 0x0b
	CustomAttribute   Table = 0x0c
	declSecurity      Table = 0x0e
	ClassLayout       Table = 0x0f
	FieldLayout       Table = 0x10
	StandAloneSig     Table = 0x11
	event             Table = 0x14
	property          Table = 0x17
	MethodImpl        Table = 0x19
	moduleRef         Table = 0x1a
	TypeSpec          Table = 0x1b
	FieldRVA          Table = 0x1d
	Assembly          Table = 0x20
	AssemblyRef       Table = 0x23
	file              Table = 0x26
	ExportedType      Table = 0x27
	resource          Table = 0x28
	NestedClass       Table = 0x29
	GenericParam      Table = 0x2a
	MethodSpec        Table = 0x2b
	GenericConstraint Table = 0x2c
	document          Table = 0x30
	methodDebug       Table = 0x31
	unused            Table = 0x3f
)

// Token names a row of a table. Rows count from 1, and row 0 is nothing.
type Token uint32

// Row is the token of a row.
func (t Table) Row(row int) Token { return Token(t)<<24 | Token(row)&0xffffff }

// Table is the table that the row is in.
func (t Token) Table() Table { return Table(t >> 24) }

// Row is the number of the row.
func (t Token) Row() int { return int(t & 0xffffff) }

// Column is a column of a table.
type Column struct {
	table Table
	index int
}

// The columns that are read.
var (
	TypeRefScope, TypeRefName, TypeRefNamespace          = Column{TypeRef, 0}, Column{TypeRef, 1}, Column{TypeRef, 2}
	TypeFlags, TypeName, TypeNamespace                   = Column{TypeDef, 0}, Column{TypeDef, 1}, Column{TypeDef, 2}
	TypeBase, TypeFields, TypeMethods                    = Column{TypeDef, 3}, Column{TypeDef, 4}, Column{TypeDef, 5}
	FieldFlags, FieldName, FieldSignature                = Column{Field, 0}, Column{Field, 1}, Column{Field, 2}
	MethodRVA, MethodImplFlags, MethodFlags              = Column{MethodDef, 0}, Column{MethodDef, 1}, Column{MethodDef, 2}
	MethodName, MethodSignature, MethodParams            = Column{MethodDef, 3}, Column{MethodDef, 4}, Column{MethodDef, 5}
	ParamFlags, ParamSequence, ParamName                 = Column{Param, 0}, Column{Param, 1}, Column{Param, 2}
	Implementer, Implemented                             = Column{InterfaceImpl, 0}, Column{InterfaceImpl, 1}
	MemberParent, MemberName, MemberSignature            = Column{MemberRef, 0}, Column{MemberRef, 1}, Column{MemberRef, 2}
	ConstantParent, ConstantValue                        = Column{Constant, 1}, Column{Constant, 2}
	AttributeParent, AttributeConstructor, AttributeArgs = Column{CustomAttribute, 0}, Column{CustomAttribute, 1}, Column{CustomAttribute, 2}
	LayoutPacking, LayoutSize, LayoutParent              = Column{ClassLayout, 0}, Column{ClassLayout, 1}, Column{ClassLayout, 2}
	OffsetValue, OffsetField                             = Column{FieldLayout, 0}, Column{FieldLayout, 1}
	StandAloneSignature, TypeSpecSignature               = Column{StandAloneSig, 0}, Column{TypeSpec, 0}
	OverrideClass, OverrideBody, OverrideDeclaration     = Column{MethodImpl, 0}, Column{MethodImpl, 1}, Column{MethodImpl, 2}
	DataRVA, DataField                                   = Column{FieldRVA, 0}, Column{FieldRVA, 1}
	AssemblyName, AssemblyRefName                        = Column{Assembly, 7}, Column{AssemblyRef, 6}
	ExportedName, ExportedNamespace, ExportedHome        = Column{ExportedType, 2}, Column{ExportedType, 3}, Column{ExportedType, 4}
	Nested, Enclosing                                    = Column{NestedClass, 0}, Column{NestedClass, 1}
	GenericFlags, GenericOwner, GenericName              = Column{GenericParam, 1}, Column{GenericParam, 2}, Column{GenericParam, 3}
	SpecMethod, SpecArguments                            = Column{MethodSpec, 0}, Column{MethodSpec, 1}
	ConstraintOwner, ConstraintType                      = Column{GenericConstraint, 0}, Column{GenericConstraint, 1}

	documentName, debugDocument, debugPoints = Column{document, 0}, Column{methodDebug, 0}, Column{methodDebug, 1}
)

// format says what a column holds: a number of some size, an offset into a heap, or a row of one of some tables.
type format struct {
	size    int
	heap    uint32 // the bit that makes the heap's offsets wide
	targets []Table
}

func index(targets ...Table) format { return format{targets: targets} }

var schema = func() [64][]format {
	u16, u32, text, guid, blob := format{size: 2}, format{size: 4}, format{heap: 1}, format{heap: 2}, format{heap: 4}
	aType, aMethod, home := index(TypeDef, TypeRef, TypeSpec), index(MethodDef, MemberRef), index(file, AssemblyRef, ExportedType)
	attributed := []Table{
		MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, declSecurity, property, event, StandAloneSig,
		moduleRef, TypeSpec, Assembly, AssemblyRef, file, ExportedType, resource, GenericParam, GenericConstraint, MethodSpec,
	}
	return [64][]format{
		Module:            {u16, text, guid, guid, guid},
		TypeRef:           {index(Module, moduleRef, AssemblyRef, TypeRef), text, text},
		TypeDef:           {u32, text, text, aType, index(Field), index(MethodDef)},
		Field:             {u16, text, blob},
		MethodDef:         {u32, u16, u16, text, blob, index(Param)},
		Param:             {u16, u16, text},
		InterfaceImpl:     {index(TypeDef), aType},
		MemberRef:         {index(TypeDef, TypeRef, moduleRef, MethodDef, TypeSpec), text, blob},
		Constant:          {u16, index(Field, Param, property), blob},
		CustomAttribute:   {index(attributed...), index(unused, unused, MethodDef, MemberRef, unused), blob},
		0x0d:              {index(Field, Param), blob},
		declSecurity:      {u16, index(TypeDef, MethodDef, Assembly), blob},
		ClassLayout:       {u16, u32, index(TypeDef)},
		FieldLayout:       {u32, index(Field)},
		StandAloneSig:     {blob},
		0x12:              {index(TypeDef), index(event)},
		event:             {u16, text, aType},
		0x15:              {index(TypeDef), index(property)},
		property:          {u16, text, blob},
		0x18:              {u16, index(MethodDef), index(event, property)},
		MethodImpl:        {index(TypeDef), aMethod, aMethod},
		moduleRef:         {text},
		TypeSpec:          {blob},
		0x1c:              {u16, index(Field, MethodDef), text, index(moduleRef)},
		FieldRVA:          {u32, index(Field)},
		Assembly:          {u32, u16, u16, u16, u16, u32, blob, text, text},
		0x21:              {u32},
		0x22:              {u32, u32, u32},
		AssemblyRef:       {u16, u16, u16, u16, u32, blob, text, text, blob},
		0x24:              {u32, index(AssemblyRef)},
		0x25:              {u32, u32, u32, index(AssemblyRef)},
		file:              {u32, text, blob},
		ExportedType:      {u32, u32, text, text, home},
		resource:          {u32, u32, text, home},
		NestedClass:       {index(TypeDef), index(TypeDef)},
		GenericParam:      {u16, u16, index(TypeDef, MethodDef), text},
		MethodSpec:        {aMethod, blob},
		GenericConstraint: {index(GenericParam), aType},
		document:          {blob, guid, blob, guid},
		methodDebug:       {index(document), blob},
	}
}()
