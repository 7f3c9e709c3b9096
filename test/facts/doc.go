// Package facts tests the facts stage alone, through check --timeout 0.
//
// In testdata, the line on which a function starts may end with "// want VERDICT". Each that wants unknown can really fail.
package facts
