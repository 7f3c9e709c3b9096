// The loader packs the tables of package unicode, and must lose none of their numbers.
package main

import "unicode"

func main() {
	for _, tables := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.Properties, unicode.FoldCategory, unicode.FoldScript} {
		var total uint32
		for name, table := range tables {
			sum := uint32(len(name) + table.LatinOffset + cap(table.R16) + cap(table.R32))
			for _, r := range table.R16 {
				sum = ((sum*31+uint32(r.Lo))*31+uint32(r.Hi))*31 + uint32(r.Stride)
			}
			for _, r := range table.R32 {
				sum = ((sum*31+r.Lo)*31+r.Hi)*31 + r.Stride
			}
			if table.R16 == nil || table.R32 == nil {
				sum++
			}
			total += sum
		}
		println(len(tables), total)
	}
}
