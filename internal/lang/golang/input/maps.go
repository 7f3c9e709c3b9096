package input

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// mapUses carries from the first reading to the second how often each map is referred to.
func (w *writer) mapUses() map[uint64]*object {
	uses := map[uint64]*object{}
	for address, o := range w.maps {
		uses[address] = &object{uses: o.uses}
	}
	return uses
}

func (w *writer) mapValue(t types.Type, address term.Term) string {
	o := w.maps[address.Uint()]
	if o == nil {
		o = &object{}
		w.maps[address.Uint()] = o
	}
	if w.blocks == nil {
		o.uses++
	}
	name := w.typeText(t)
	return w.shared(o, func() string { return name + "{}" },
		func() string {
			return name + "{" + strings.Join(w.entries(t.Underlying().(*types.Map), address), ", ") + "}"
		},
		"for k, v := range (%[2]s) { %[1]s[k] = v }")
}

// entries writes those that the failure depends on, then others until the map has its length.
func (w *writer) entries(t *types.Map, address term.Term) (entries []string) {
	m := w.Layouts.Map(t)
	var keys []string
	for _, cell := range w.Cells {
		if w.regionOf(cell) != m.Present.Region || w.Model.Value(cell.Arg(0)) != term.FieldOf(address, m.Present.Selector) {
			continue
		}
		number, present := w.Model.Value(cell.Arg(1)), w.Model.Holds(cell)
		if key := w.key(t.Key(), number); !slices.Contains(keys, key) {
			if keys = append(keys, key); present {
				entries = append(entries, key+": "+w.value(t.Elem(), w.readParts(address, number.Int(), m.Value...), false))
			}
		}
	}
	length := w.readParts(address, 0, m.Len)[0].Int()
	basic, _ := t.Key().Underlying().(*types.Basic)
	for i := 0; int64(len(entries)) < length; i++ {
		key := strconv.Itoa(i)
		if basic != nil && basic.Info()&types.IsString != 0 {
			key = `"k` + key + `"`
		} else if i == 0 && (basic == nil || basic.Info()&types.IsNumeric == 0) {
			key = "*new(" + w.typeText(t.Key()) + ")"
		} else if i > maxSpelled || basic == nil {
			refuse("it needs a map of %d entries", length)
		}
		if !slices.Contains(keys, key) {
			entries = append(entries, fmt.Sprintf("%s: *new(%s)", key, w.typeText(t.Elem())))
		}
	}
	return entries
}

// key writes the key that has a number, undoing what the lowering did to number it.
func (w *writer) key(t types.Type, number term.Term) string {
	basic, _ := t.Underlying().(*types.Basic)
	if basic != nil && basic.Info()&(types.IsInteger|types.IsBoolean) != 0 {
		return w.value(t, []term.Term{term.Const(w.Layouts.Sort(basic), number.Uint())}, false)
	}
	isText := basic != nil && basic.Info()&types.IsString != 0
	i := slices.IndexFunc(w.Outcome.Keys, func(k exec.Key) bool { return w.Model.Value(k.Number) == number && (k.Region != nil) == isText })
	if i < 0 {
		refuse("it needs a map with a key that could not be worked out")
	}
	known := w.Outcome.Keys[i]
	parts := make([]term.Term, len(known.Words))
	for i, word := range known.Words {
		parts[i] = w.Model.Value(word)
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		if len(parts) == u.NumFields() {
			return w.structure(t, func(f layout.Field, field types.Type) string {
				return w.key(field, parts[slices.Index(w.Layouts.Of(t).Fields, f)])
			})
		}
	case *types.Interface:
		if len(parts) == 2 && parts[0].Uint() == 0 {
			return "nil"
		} else if dynamic := w.Program.TypeByID(parts[0].Uint()); len(parts) == 2 && dynamic != nil {
			return w.typeText(w.GoType(dynamic)) + "(" + w.key(w.GoType(dynamic), parts[1]) + ")"
		}
	case *types.Pointer:
		return w.value(t, parts, false)
	case *types.Basic:
		if isText {
			return w.keyText(known, parts[layout.Len].Int())
		} else if u.Info()&types.IsFloat != 0 {
			return w.value(t, parts[:1], false)
		}
	}
	refuse("it needs a map with a key of type %s", t)
	return ""
}

// keyText reads a string that the run may have made itself.
func (w *writer) keyText(k exec.Key, length int64) string {
	if length > maxSpelled {
		refuse("it needs a map with a key of %d bytes", length)
	}
	content := make([]byte, length)
	for i := range content {
		content[i] = byte(w.Model.Eval(k.Heap.Read(k.Region, k.Words[layout.Column], term.Add(k.Words[layout.Row], term.Int(int64(i))))))
	}
	return strconv.Quote(string(content))
}
