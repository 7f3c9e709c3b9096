package metadata

// Attribute finds a custom attribute by the simple name of its class, and returns its encoded arguments.
func (t *Tables) Attribute(owner Token, name string) (arguments []byte, found bool) {
	for _, row := range t.Where(AttributeParent, owner) {
		class := t.Ref(row, AttributeConstructor)
		if class.Table() == MemberRef {
			class = t.Ref(class, MemberParent)
		} else {
			class = t.Lister(TypeMethods, class)
		}
		if class.Table() == TypeRef && t.Text(class, TypeRefName) == name || class.Table() == TypeDef && t.Text(class, TypeName) == name {
			return from(t.Blob(row, AttributeArgs), 2, "an attribute").data, true
		}
	}
	return nil, false
}

// TextArgument decodes the first argument of an attribute, which is a string.
func TextArgument(arguments []byte) string { return string(blobAt(arguments, 0)) }

// Bits decodes a little-endian number, such as a constant or an attribute's argument.
func Bits(data []byte, size int) (bits uint64) {
	for i, b := range (&reader{data, "a constant"}).take(size) {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}
