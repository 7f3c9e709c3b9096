// Package record prints values as Go literals. A copy of it is a part of each program that records the results of tests.
package record

import (
	zcosymmath "math"
	zcosymreflect "reflect"
	zcosymsort "sort"
	zcosymstrconv "strconv"
	zcosymstrings "strings"
	zcosymsyscall "syscall"
)

// In a line, a type's name stands between \x01 and \x02 after the path of its package, and \x03 ends each value.
var zcosymvalues []byte

// zcosymrecord prints the values that a row notes, or that it panicked.
func zcosymrecord(table, row int, run func(int)) {
	zcosymvalues = zcosymvalues[:0]
	values := "panic"
	defer func() {
		_ = recover()
		line := "\n\x00cosym: row " + zcosymstrconv.Itoa(table) + " " + zcosymstrconv.Itoa(row) + " " + values + "\n"
		_, _ = zcosymsyscall.Write(zcosymsyscall.Stderr, []byte(line))
	}()
	run(row)
	values = string(zcosymvalues)
}

// zcosymnote takes a pointer to a value, so as to know its static type, or nil for a value that is not there.
func zcosymnote(pointer interface{}) {
	text := ""
	if v := zcosymreflect.ValueOf(pointer); pointer != nil && !v.Elem().IsZero() {
		text = zcosymliteral(v.Elem(), false, 0)
	}
	zcosymvalues = append(append(zcosymvalues, text...), 3)
}

// zcosymnone is in the text of a value that has no literal.
const zcosymnone = "\x04"

func zcosymtype(t zcosymreflect.Type) string {
	switch kind := t.Kind(); {
	case t.PkgPath() != "":
		return "\x01" + t.PkgPath() + "." + t.Name() + "\x02"
	case t.Name() == "uint8":
		return "byte"
	case t.Name() != "":
		return t.Name()
	case kind == zcosymreflect.Pointer:
		return "*" + zcosymtype(t.Elem())
	case kind == zcosymreflect.Slice:
		return "[]" + zcosymtype(t.Elem())
	case kind == zcosymreflect.Array:
		return "[" + zcosymstrconv.Itoa(t.Len()) + "]" + zcosymtype(t.Elem())
	case kind == zcosymreflect.Map:
		return "map[" + zcosymtype(t.Key()) + "]" + zcosymtype(t.Elem())
	case kind == zcosymreflect.Interface && t.NumMethod() == 0:
		return "interface{}"
	case kind == zcosymreflect.Struct && t.NumField() == 0:
		return "struct{}"
	}
	return zcosymnone
}

// zcosymliteral writes a value. With typed, the expression has its type even out of context.
func zcosymliteral(v zcosymreflect.Value, typed bool, depth int) string {
	text, name := "nil", zcosymtype(v.Type())
	switch kind := v.Kind(); {
	case depth > 12:
		return zcosymnone
	case kind == zcosymreflect.Bool:
		text, typed = zcosymstrconv.FormatBool(v.Bool()), typed && name != "bool"
	case kind == zcosymreflect.String:
		text, typed = zcosymstrconv.Quote(v.String()), typed && name != "string"
	case v.CanInt():
		text, typed = zcosymstrconv.FormatInt(v.Int(), 10), typed && name != "int"
	case v.CanUint():
		text = zcosymstrconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		text = zcosymfloat(v.Float(), v.Type().Bits())
		typed = typed || text[0] == 1 && name != "float64"
	case v.CanComplex():
		text = "complex(" + zcosymfloat(real(v.Complex()), 64) + ", " + zcosymfloat(imag(v.Complex()), 64) + ")"
		typed = true
	case kind == zcosymreflect.Struct || kind == zcosymreflect.Array:
		return name + zcosymparts(v, depth)
	case v.IsZero():
	case kind == zcosymreflect.Interface:
		return zcosymliteral(v.Elem(), true, depth+1)
	case kind == zcosymreflect.Slice && v.Type().Elem() == zcosymreflect.TypeOf(byte(0)):
		return name + "(" + zcosymstrconv.Quote(string(v.Bytes())) + ")"
	case kind == zcosymreflect.Slice || kind == zcosymreflect.Map:
		return name + zcosymparts(v, depth)
	case kind != zcosymreflect.Pointer || v.Type().Name() != "":
		return zcosymnone
	case v.Elem().Kind() == zcosymreflect.Struct || v.Elem().Kind() == zcosymreflect.Array:
		return "&" + zcosymliteral(v.Elem(), true, depth+1)
	default:
		return "&[]" + name[1:] + "{" + zcosymliteral(v.Elem(), false, depth+1) + "}[0]"
	}
	if typed && name[0] == '*' {
		return "(" + name + ")(" + text + ")"
	} else if typed {
		return name + "(" + text + ")"
	}
	return text
}

func zcosymfloat(f float64, bits int) string {
	switch {
	case zcosymmath.IsNaN(f):
		return "\x01math.NaN\x02()"
	case zcosymmath.IsInf(f, 1):
		return "\x01math.Inf\x02(1)"
	case zcosymmath.IsInf(f, -1):
		return "\x01math.Inf\x02(-1)"
	}
	return zcosymstrconv.FormatFloat(f, 'g', -1, bits)
}

// zcosymparts writes the braces of a literal. It stops early where that is far too long for a test.
func zcosymparts(v zcosymreflect.Value, depth int) string {
	var parts []string
	size := 0
	add := func(prefix string, part zcosymreflect.Value, element bool) {
		if size > 1<<14 {
			return
		}
		text := zcosymliteral(part, false, depth+1)
		if name := zcosymtype(part.Type()); element && name != zcosymnone && zcosymstrings.HasPrefix(text, name+"{") {
			text = text[len(name):]
		}
		parts, size = append(parts, prefix+text), size+len(text)
	}
	switch v.Kind() {
	case zcosymreflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if field := v.Type().Field(i); field.PkgPath != "" && field.Name != "_" {
				return zcosymnone
			} else if !v.Field(i).IsZero() {
				add(field.Name+": ", v.Field(i), false)
			}
		}
	case zcosymreflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			key := zcosymliteral(entry.Key(), false, depth+1)
			if zcosymstrings.Contains(key, "&") && entry.Key().Kind() != zcosymreflect.String {
				return zcosymnone // no other map has the same pointer
			}
			add(key+": ", entry.Value(), true)
		}
		zcosymsort.Strings(parts)
	default:
		for i := 0; i < v.Len(); i++ {
			add("", v.Index(i), true)
		}
	}
	return "{" + zcosymstrings.Join(parts, ", ") + "}"
}
