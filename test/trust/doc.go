// Package trust tests what a proof covers: handed-out code, initialisation, interfaces, importers and fatal errors.
//
// In testdata, the line on which a function starts may end with "// want VERDICT", or with "// want !proved" for one
// that can really fail. The verdict of a package's initialisation is wanted on the line where its result is.
package trust
