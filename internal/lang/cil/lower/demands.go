package lower

import (
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// An input whose type is an interface or an abstract class of the library may be of the library's own classes,
// so a call must meet what those demand of its arguments. A method with parameters that is not listed is not modelled.

const generic = "System.Collections.Generic."

// demanding is a call of such a method. Its arguments start with the receiver.
type demanding struct {
	*builder
	m    *types.Method
	args []item
}

func (d demanding) call() words { return d.callOut(d.m) }

// demandsOf gives the code for a call of m on an input, or nil if nobody knows what it demands.
func demandsOf(m *types.Method) func(demanding) words {
	params, plain := m.Params()[1:], demanding.call
	isRange := len(params) == 3 && params[0].Kind == md.Vector && params[1].Kind == md.I4 && params[2].Kind == md.I4
	switch owner := strings.TrimPrefix(m.Def.Name, generic); owner + "." + m.Name {
	case "IDictionary`2.ContainsKey", "IDictionary`2.TryGetValue",
		"IReadOnlyDictionary`2.ContainsKey", "IReadOnlyDictionary`2.TryGetValue":
		return demanding.asksForKey
	case "IDictionary`2.get_Item", "IReadOnlyDictionary`2.get_Item":
		return demanding.readsKey
	case "IDictionary`2.set_Item", "IDictionary`2.Add", "IDictionary`2.Remove":
		return demanding.changesKey
	case "System.IO.Stream.Read", "System.IO.Stream.Write", "System.IO.TextReader.Read",
		"System.IO.TextReader.ReadBlock", "System.IO.TextWriter.Write", "System.IO.TextWriter.WriteLine":
		if isRange {
			return demanding.transfers
		} else if len(params) == 1 {
			return plain
		}
	case "ISet`1.UnionWith", "ISet`1.IntersectWith", "ISet`1.ExceptWith", "ISet`1.SymmetricExceptWith",
		"ISet`1.Overlaps", "ISet`1.IsSubsetOf", "ISet`1.IsSupersetOf", "ISet`1.SetEquals":
		return demanding.takesSequence
	case "System.Collections.ICollection.get_Count":
		return demanding.counts
	case "System.Collections.IList.get_Item":
		return demanding.readsElement
	case "System.IFormattable.ToString":
		return demanding.formats
	case "IEqualityComparer`1.GetHashCode":
		return demanding.hashes
	case "System.Object.Equals", "System.IEquatable`1.Equals", "System.IComparable`1.CompareTo",
		"IComparer`1.Compare", "Comparer`1.Compare", "IEqualityComparer`1.Equals",
		"EqualityComparer`1.Equals", "EqualityComparer`1.GetHashCode", "System.Collections.IEqualityComparer.Equals",
		"ICollection`1.Add", "ICollection`1.Contains", "ICollection`1.Remove", "ISet`1.Add", "IReadOnlySet`1.Contains",
		"System.Collections.IList.Contains", "System.Collections.IList.IndexOf",
		"System.IO.Stream.WriteByte", "System.IFormatProvider.GetFormat", "System.IProgress`1.Report",
		"System.IObserver`1.OnNext":
		return plain
	}
	if len(params) == 0 {
		return plain
	}
	return nil
}

// suppliedByLibrary ends the stand-in of a call whose receiver may be of any of the library's classes.
func (b *builder) suppliedByLibrary(m *types.Method, question string) {
	demands := demandsOf(m)
	if demands == nil {
		b.returnUnknown(demandsUnknown(m))
		return
	}
	b.If(b.Not(b.ask(question, b.Params[0])), func() { b.returnUnknown(ir.UnknownTarget) }, nil)
	b.Return(demands(demanding{b, m, b.items(m.Params(), b.Params[1:])})...)
}

func demandsUnknown(m *types.Method) string {
	return "what the library's classes demand of the arguments of " + m.String()
}

// formats knows only that every class has a format of its own, which it takes if it is given none.
func (d demanding) formats() words {
	d.If(d.isSet(d.args[1].word()), func() { d.returnUnknown(demandsUnknown(d.m)) }, nil)
	return d.call()
}

// demand throws unless a condition holds. An input then prefers a class that is known to throw so.
func (d demanding) demand(cond ir.Value, exception string, example *types.Type) {
	d.Assume(d.or(cond, d.or(d.isExactly(example, d.Params[0]), d.Not(d.Choose(layout.Bool, yes)))))
	d.check(cond, Thrown, exception)
}

func (d demanding) demandObject(x item, example *types.Type) {
	if x.kind == object && x.typ != nil && !x.typ.MayBeValue() {
		d.demand(d.isSet(x.word()), "System.ArgumentNullException", example)
	}
}

func (d demanding) takesSequence() words {
	d.demandObject(d.args[1], d.Library(generic+"HashSet`1", d.m.Owner.Args...))
	return d.call()
}

func (d demanding) hashes() words {
	if d.m.Owner.Args[0].Is("System.String") {
		d.demandObject(d.args[1], d.Library("System.StringComparer"))
	}
	return d.call()
}

// transfers reads or writes a part of a buffer.
func (d demanding) transfers() words {
	examples := map[string]string{"Stream": "MemoryStream", "TextReader": "StringReader", "TextWriter": "StringWriter"}
	example := d.Library("System.IO." + examples[strings.TrimPrefix(d.m.Def.Name, "System.IO.")])
	d.demandObject(d.args[1], example)
	start, count := d.wide(d.args[2].word()), d.wide(d.args[3].word())
	d.demand(d.Le(zero, start), "System.ArgumentOutOfRangeException", example)
	d.demand(d.Le(zero, count), "System.ArgumentOutOfRangeException", example)
	tooLong := "System.ArgumentException"
	if d.m.Owner.Is("System.IO.Stream") && !d.onMono() {
		tooLong = "System.ArgumentOutOfRangeException"
	}
	d.demand(d.Le(count, d.Op(term.OpSub, d.wide(d.length(d.args[1].word())), start)), tooLong, example)
	result := d.call()
	if len(result) > 0 {
		d.Assume(d.and(d.Le(zero, d.wide(result[0])), d.Le(d.wide(result[0]), count)))
	}
	return result
}

// What a collection holds is an unknown function of its edition, which any code but its own queries may change.
var (
	edition  = ir.NewRegion("collection.edition", term.I64, ir.Scalar, false)
	size     = ir.NewRegion("collection.count", term.I32, ir.Length, true)
	holdsKey = &ir.Region{
		Name: "dictionary.holds", ID: ir.Hash([]byte("dictionary.holds")), Sort: term.Bool, Immutable: true,
		Format: "%s has the key",
	}
)

func (d demanding) dictionary() *types.Type {
	return d.Library(generic+"Dictionary`2", d.m.Owner.Args...)
}

func (d demanding) holds() ir.Value {
	x := d.args[0].word()
	key := slices.Concat(words{d.Load(edition, x, zero)}, d.wordsOf(d.args[1], d.m.Params()[1]))
	return d.Load(holdsKey, x, d.Emit(ir.Instr{Kind: ir.Key, Args: key}, long)[0])
}

func (d demanding) query() words {
	before := d.Load(edition, d.args[0].word(), zero)
	result := d.call()
	d.Store(edition, d.args[0].word(), zero, before)
	return result
}

func (d demanding) count() ir.Value {
	return d.Load(size, d.args[0].word(), d.Load(edition, d.args[0].word(), zero))
}

func (d demanding) counts() words {
	result := d.query()
	d.Assume(d.eq(result[0], d.count()))
	return result
}

func (d demanding) readsElement() words {
	i, list := d.wide(d.args[1].word()), d.Library("System.Collections.ArrayList")
	d.demand(d.and(d.Le(zero, i), d.less(i, d.wide(d.count()))), "System.ArgumentOutOfRangeException", list)
	return d.query()
}

func (d demanding) asksForKey() words {
	d.demandObject(d.args[1], d.dictionary())
	result := d.query()
	d.Assume(d.eq(result[0], d.holds()))
	return result
}

func (d demanding) readsKey() words {
	d.demandObject(d.args[1], d.dictionary())
	d.demand(d.holds(), generic+"KeyNotFoundException", d.dictionary())
	return d.query()
}

func (d demanding) changesKey() words {
	d.demandObject(d.args[1], d.dictionary())
	if d.m.Name == "Add" {
		d.demand(d.Not(d.holds()), "System.ArgumentException", d.dictionary())
	}
	result := d.call()
	d.Store(edition, d.args[0].word(), zero, d.Choose(long, zero))
	d.Assume(d.eq(d.holds(), fixed(d.m.Name != "Remove")))
	return result
}

// isOfContainer reports whether a method is of a collection or a stream, whose demands hold for a type argument too.
func isOfContainer(m *types.Method) bool {
	name := m.Def.Name
	return m.Library && len(m.Signature.Params) > 0 && !strings.Contains(name, "Comparer") &&
		(strings.HasPrefix(name, "System.Collections.") || strings.HasPrefix(name, "System.IO."))
}
