package effects

import (
	"go/types"
	"maps"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// keySet has constants by their exact spelling.
type keySet map[string]bool

// scanKeys narrows the keys that all the maps with some type of values have, to those that an instruction leaves them.
func (a *Analysis) scanKeys(in ssa.Instruction) {
	switch in := in.(type) {
	case *ssa.MakeMap:
		a.keepKeys(in.Type(), a.literalKeys(in))
	case ssa.CallInstruction:
		if name := query.Builtin(in.Common()); name == "delete" || name == "clear" {
			a.keepKeys(in.Common().Args[0].Type(), keySet{})
		}
	}
}

func (a *Analysis) keepKeys(t types.Type, kept keySet) {
	table, isMap := t.Underlying().(*types.Map)
	if !isMap {
		return
	}
	if known, ok := a.keys.At(table.Elem()).(keySet); ok {
		maps.DeleteFunc(known, func(key string, _ bool) bool { return !kept[key] })
	} else {
		a.keys.Set(table.Elem(), kept)
	}
}

// literalKeys are the constants under which a new map gets entries before anything else is done with it.
func (a *Analysis) literalKeys(made *ssa.MakeMap) keySet {
	keys, firstUse := keySet{}, len(made.Block().Instrs)
	var updates []*ssa.MapUpdate
	for _, user := range *made.Referrers() {
		if _, notes := user.(*ssa.DebugRef); notes || user.Block() != made.Block() {
			continue
		}
		if update, ok := user.(*ssa.MapUpdate); ok && update.Map == made && update.Value != made {
			updates = append(updates, update)
		} else {
			firstUse = min(firstUse, a.indexOf(user))
		}
	}
	for _, update := range updates {
		if key := spelled(update.Key); key != "" && a.indexOf(update) < firstUse {
			keys[key] = true
		}
	}
	return keys
}

func spelled(key ssa.Value) string {
	if constant, ok := key.(*ssa.Const); ok && constant.Value != nil {
		return constant.Value.ExactString()
	}
	return ""
}

// AlwaysHas reports whether every map of a type that is not nil has an entry for a key.
func (a *Analysis) AlwaysHas(t *types.Map, key ssa.Value) bool {
	keys, _ := a.keys.At(t.Elem()).(keySet)
	place := a.Entry(t.Elem())
	return keys[spelled(key)] && place != nil && place.Filled && !place.Settable
}
