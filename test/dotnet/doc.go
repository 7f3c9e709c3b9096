// Package dotnet tests the .NET front end from outside: its verdicts on labelled C#,
// and its interpreter against the real runtime, on the models and on random methods.
// It uses Mono, or with -sdk the .NET SDK in a folder, for Debug and Release code.
package dotnet
