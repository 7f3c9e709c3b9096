// Package objects finds all the code that can make or change the values of a struct type with unexported fields.
//
// Only the declaring package can name such a field, so its functions are the only
// writers, unless the field's address is taken. Any package can make a zero value, or
// assign a whole one; that is looked for in all that are loaded. The rules are
// syntactic, and err towards more writers and fewer fields.
//
// The same scan tells who calls an unexported function, and which slices and maps never hold nil.
package objects
