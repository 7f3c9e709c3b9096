// Package models is C# that stands in for the parts of the class library that have no
// CIL, or whose CIL is needlessly hard, and for the rest of it where no runtime is installed.
//
// The binary must build without .NET, so the compiled models are kept beside their
// source. Run "make dotnet-models" after a change; a test fails until then.
package models

import _ "embed"

// Assembly is the compiled models.
//
//go:embed Cosym.Models.dll
var Assembly []byte
