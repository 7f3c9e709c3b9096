package lower

import (
	"go/types"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
)

// mapObject is a map being worked on; see layout.Map.
type mapObject struct {
	*builder
	*layout.Map
	goType *types.Map
	object ir.Value
}

func (b *builder) mapAt(t types.Type, object ir.Value) mapObject {
	goType := t.Underlying().(*types.Map)
	return mapObject{b, b.Layouts.Map(goType), goType, object}
}

func (m mapObject) get(row ir.Value, parts ...layout.Part) words {
	var values words
	for _, p := range parts {
		values = append(values, m.Load(p.Region, m.Field(m.object, p.Selector), row))
		m.placeLast(m.placeOf(p))
	}
	return values
}

func (m mapObject) put(row ir.Value, parts []layout.Part, values ...ir.Value) {
	for i, p := range parts {
		m.Store(p.Region, m.Field(m.object, p.Selector), row, values[i])
		m.placeLast(m.placeOf(p))
	}
}

func (m mapObject) placeOf(p layout.Part) *ir.Place {
	if len(m.Value) == 0 || p != m.Value[0] {
		return nil
	}
	return m.effects().Entry(m.goType.Elem())
}

func (m mapObject) count(p layout.Part) ir.Value { return m.get(ir.Int(0), p)[0] }

// has tests for a key by its number, in a map that may be nil or unknown.
func (m mapObject) has(number ir.Value) ir.Value {
	present := m.and(m.Not(m.IsZero(m.object)), m.get(number, m.Present)[0])
	m.Assume(m.or(m.Not(present), m.less(ir.Int(0), m.count(m.Len))))
	return present
}

// mapOperation calls the generated function for one operation on a map and a key.
func (b *builder) mapOperation(name string, t types.Type, object ir.Value, key, value words, results []*ir.Region,
	build func(m mapObject, number ir.Value, key, value words),
) words {
	goType := t.Underlying().(*types.Map)
	params, keyWords := b.Layouts.Regions(goType, goType.Key()), len(key)
	if value != nil {
		params = append(params, b.Layouts.Regions(goType.Elem())...)
	}
	return b.Call(b.helper(name, goType, params, results, func(b *builder) {
		key, value := b.Params[1:1+keyWords], b.Params[1+keyWords:]
		build(b.mapAt(goType, b.Params[0]), b.keyNumber(goType.Key(), key), key, value)
	}), slices.Concat(words{object}, key, value)...)
}

// mapLookup gives the value, and then whether the key is present.
func (b *builder) mapLookup(t types.Type, object ir.Value, key words) words {
	elem := t.Underlying().(*types.Map).Elem()
	return b.mapOperation("lookup", t, object, key, nil, append(b.Layouts.Regions(elem), boolRegion),
		func(m mapObject, number ir.Value, _, _ words) {
			m.If(m.has(number), func() { m.Return(append(m.get(number, m.Value...), yes)...) }, nil)
			m.Return(append(m.zero(elem), no)...)
		})
}

func (b *builder) mapUpdate(t types.Type, object ir.Value, key, value words) {
	b.check(b.Not(b.IsZero(object)), ir.NilMap, "nilMap", object)
	b.mapOperation("update", t, object, key, append(words{}, value...), nil, func(m mapObject, number ir.Value, key, value words) {
		m.If(m.has(number), func() {
			// An equal key may still differ, as 0.0 does from -0.0, and the newer one is kept.
			if inexactKey(m.goType.Key()) {
				m.put(m.get(number, m.Slot)[0], m.Key, key...)
			}
		}, func() {
			slot, length := m.count(m.Slots), m.count(m.Len)
			m.Assume(m.and(m.less(slot, ir.Int(ir.MaxLength)), m.less(length, ir.Int(ir.MaxLength))))
			m.put(ir.Int(0), []layout.Part{m.Slots, m.Len}, m.add(slot, ir.Int(1)), m.add(length, ir.Int(1)))
			m.put(number, []layout.Part{m.Present, m.Slot}, yes, slot)
			m.put(slot, append(slices.Clip(m.Key), m.Number), append(slices.Clip(key), number)...)
		})
		m.put(number, m.Value, value...)
		m.Return()
	})
}

func (b *builder) mapDelete(t types.Type, object ir.Value, key words) {
	b.mapOperation("delete", t, object, key, nil, nil, func(m mapObject, number ir.Value, _, _ words) {
		m.If(m.has(number), func() {
			m.put(number, []layout.Part{m.Present}, no)
			m.put(ir.Int(0), []layout.Part{m.Len}, m.sub(m.count(m.Len), ir.Int(1)))
		}, nil)
		m.Return()
	})
}

func (b *builder) mapClear(t types.Type, object ir.Value) {
	m := b.mapAt(t, object)
	b.If(b.Not(b.IsZero(object)), func() {
		b.Emit(ir.Instr{Kind: ir.Clear, Region: m.Present.Region, Args: words{b.Field(object, m.Present.Selector)}})
		m.put(ir.Int(0), []layout.Part{m.Len}, ir.Int(0))
	}, nil)
}

func (b *builder) mapLen(t types.Type, object ir.Value) ir.Value {
	m := b.mapAt(t, object)
	return b.ite(b.IsZero(object), ir.Int(0), m.count(m.Len))
}
