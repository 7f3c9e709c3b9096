package models

// maxShownDepth ends the printing of cyclic values.
const maxShownDepth = 8

// show prints the results of cosym run, one on each line.
func show(results ...any) {
	for _, result := range results {
		write(1, shown(result, 0)+"\n")
	}
}

// shown is like %v, but quotes strings, names fields and follows pointers.
func shown(value any, depth int) string {
	if value == nil {
		return "<nil>"
	} else if depth > maxShownDepth {
		return "..."
	}
	v := hold(value)
	k := kindOf(v)
	if k.nullable() && k != sliceKind && k != mapKind && holdsNil(v) {
		return "<nil>"
	}
	switch value := value.(type) {
	case error:
		return value.Error()
	case interface{ String() string }:
		return value.String()
	}
	inner := func(v variable) string { return shown(valueOf(v), depth+1) }
	switch k {
	case stringKind:
		return quoted(underlyingBasic(value).(string))
	case pointerKind:
		return "&" + inner(partOf(v, 0))
	case arrayKind, sliceKind:
		return "[" + spaced(lengthOf(v), func(i int) string { return inner(partOf(v, i)) }) + "]"
	case structKind:
		return "{" + spaced(lengthOf(v), func(i int) string { return fieldOf(v, i).name + ":" + inner(partOf(v, i)) }) + "}"
	case mapKind:
		list := sortedEntries(v)
		return "map[" + spaced(len(list), func(i int) string { return inner(list[i].key) + ":" + inner(list[i].value) }) + "]"
	case chanKind, funcKind, unsafeKind:
		return "<" + typeName(v.tag) + ">"
	}
	return basicText(underlyingBasic(value))
}

func spaced(count int, item func(i int) string) string {
	var text []byte
	for i := range count {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, item(i)...)
	}
	return string(text)
}

// quoted is a Go literal for s. Having no tables, it takes all of Unicode past Latin-1's controls for printable.
func quoted(s string) string {
	const escaped, letters, hex = "\"\\\a\b\f\n\r\t\v", `"\abfnrtv`, "0123456789abcdef"
	text := []byte{'"'}
	for s != "" {
		r, size := decode(s)
		if i := indexOfByte(escaped, s[0]); i >= 0 {
			text = append(text, '\\', letters[i])
		} else if r < ' ' || 0x7F <= r && r < 0xA0 || r == replacement && size == 1 {
			text, size = append(text, '\\', 'x', hex[s[0]>>4], hex[s[0]&15]), 1
		} else {
			text = append(text, s[:size]...)
		}
		s = s[size:]
	}
	return string(text) + `"`
}
