// Package types is the type system of the CLI: it loads assemblies, resolves their
// tokens, instantiates generics, and answers what is assignable and what overrides what.
//
// Types, Methods and Fields are interned, so == compares them. A class of package
// models lends its methods, and perhaps its fields, to the library's class of the
// same name, and stands in for it where no runtime is installed.
//
// What is missing or damaged unwinds as a *metadata.Error. Nothing here is safe for concurrent use.
package types
