// Package scenario writes the body of a table-driven test, with its table left open:
//
//	b := bytes.NewBuffer(tt.buf)
//	got, err := b.ReadString(tt.delim)
//	... got, cosymMessage(err) and b.String() are to be looked at
//
// The calls come from a history. An argument that is plain data is a column of the table; for a
// stream, a function or an interface, something stands in that is made from columns (standin.go).
// The engine runs the same statements as the test will, the calls that observe the results included (check.go).
package scenario
