// Package metadata decodes the files of ECMA-335: an assembly's tables, signatures
// and method bodies, and the sequence points of a portable PDB.
//
// Decoding is lazy, so damage may show at any call. It unwinds as an *Error to the
// nearest Catch, and is never another panic. Nothing here is safe for concurrent use.
package metadata
